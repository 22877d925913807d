/* lsh256_avx512.c, paced for Zen 5.
 *
 * P = 4 5 6 7 0 1 2 3
 *
 * P = 4 7 6 5 0 3 2 1
 */
#include "platform.h"
#if GEMEL_X86

#define PACED
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_lsh256_avx512_paced
#define WORD_BITS 32
#define ORDER_0 0x45670123
#define ORDER_1 0x47650321
#include "lsh256_by_half.h"

#endif
