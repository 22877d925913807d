/* keccak1600_avx512_x8.c, in the order that suits Zen 5. */
#include "platform.h"
#if GEMEL_X86

#define KEEP_SOURCE_ORDER
#define KEEP_STATEMENTS
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 64
#include "vector.h"

#define NAME gemel_keccak1600_avx512_x8_staggered
#define READ_AHEAD 512
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "keccak_staggered.h"

#endif
