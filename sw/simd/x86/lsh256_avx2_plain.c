/* LSH-256 without a permutation: the baseline that shows what P gains. Never chosen unasked.
 *
 * P = 0 1 2 3 4 5 6 7
 */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2"
#define VECTOR_BYTES 16
#include "vector.h"

#define NAME gemel_lsh256_avx2_plain
#define WORD_BITS 32
#define ORDER_0 0x01234567
#include "../shared/lsh/lsh_by_quad.h"

#endif
