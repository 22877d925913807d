/* LSH-512 without a permutation: the baseline that shows what P gains. Never chosen unasked.
 *
 * P = 0 1 2 3 4 5 6 7
 */
#include "platform.h"
#if GEMEL_AARCH64

#define KEEP_SOURCE_ORDER
#include "vector.h"

#define NAME gemel_lsh512_neon_plain
#define WORD_BITS 64
#define ORDER_0 0x01234567
#include "../shared/lsh/lsh_by_quad.h"

#endif
