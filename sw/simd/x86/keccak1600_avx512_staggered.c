/* keccak1600_avx512.c, in the order that suits Zen 5. */
#include "platform.h"
#if GEMEL_X86

#define GATE 6
#define KEEP_SOURCE_ORDER
#define KEEP_STATEMENTS
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 16
#include "vector.h"

#define NAME gemel_keccak1600_avx512_staggered
#define WORD_BITS 64
#include "../shared/keccak/one_lane_words.h"

#include "keccak_staggered.h"

#endif
