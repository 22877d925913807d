/* LSH-256.
 *
 * P = 3 0 2 1 7 4 5 6
 */
#include "vector.h"

#define NAME gemel_lsh256_neon
#define WORD_BITS 32
#define ORDER_0 0x30217456
#include "../shared/lsh_by_quad.h"
