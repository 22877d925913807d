/* lsh512_avx512.c, paced for Zen 5.
 *
 * P = 0 2 1 3 4 6 5 7
 */
#include "platform.h"
#if GEMEL_X86

#define PACED
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_lsh512_avx512_paced
#define WORD_BITS 64
#define ORDER_0 0x02134657
#include "../shared/lsh/lsh_by_quad.h"

#endif
