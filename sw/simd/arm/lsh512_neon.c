/* LSH-512.
 *
 * P = 0 2 1 3 6 7 4 5
 */
#include "vector.h"

#define NAME gemel_lsh512_neon
#define WORD_BITS 64
#define ORDER_0 0x02136745
#include "../shared/lsh_by_quad.h"
