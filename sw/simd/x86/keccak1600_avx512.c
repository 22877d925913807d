/* Keccak-p[1600] on one state, one lane a register: no shuffles, and no 512-bit instructions. */
#include "platform.h"
#if GEMEL_X86

#define KEEP_STATEMENTS
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 16
#include "vector.h"

#define NAME gemel_keccak1600_avx512
#define WORD_BITS 64
#include "../shared/keccak/one_lane_words.h"

#include "keccak_ternary.h"

#include "../shared/keccak/keccak.h"

#endif
