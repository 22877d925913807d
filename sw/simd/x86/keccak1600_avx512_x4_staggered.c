/* keccak1600_avx512_x4.c, in the order that suits Zen 5. */
#include "platform.h"
#if GEMEL_X86

#define KEEP_SOURCE_ORDER
#define KEEP_STATEMENTS
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_keccak1600_avx512_x4_staggered
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "keccak_staggered.h"

#endif
