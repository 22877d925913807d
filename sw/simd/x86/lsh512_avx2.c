/* LSH-512, a group a register. With this P, sigma leaves one group of X words in place, which saves
 * a slow shuffle across rows.
 *
 * P = 0 1 2 3 6 4 5 7
 */
#include "platform.h"
#if GEMEL_X86

#define KEEP_SOURCE_ORDER
#define TARGET "avx2"
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_lsh512_avx2
#define WORD_BITS 64
#define ORDER_0 0x01236457
#include "../shared/lsh/lsh_by_quad.h"

#endif
