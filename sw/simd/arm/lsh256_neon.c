/* LSH-256. With this P, sigma leaves one group of X words in place, those of Y move within gamma's
 * TBL, and tau is one EXT a register.
 *
 * P = 0 2 1 3 6 5 4 7
 */
#include "platform.h"
#if GEMEL_AARCH64

#include "vector.h"

#define NAME gemel_lsh256_neon
#define WORD_BITS 32
#define ORDER_0 0x02136547
#include "../shared/lsh/lsh_by_quad.h"

#endif
