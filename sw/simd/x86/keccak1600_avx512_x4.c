/* Keccak-p[1600] on 4 states, one in each element. */
#include "platform.h"
#if GEMEL_X86

#define KEEP_STATEMENTS
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_keccak1600_avx512_x4
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "keccak_ternary.h"

#include "../shared/keccak/keccak.h"

#endif
