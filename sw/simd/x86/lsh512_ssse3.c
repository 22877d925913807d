/* LSH-512, a group in two registers. With this P, one group of X words stays in place, and the most
 * pairs of words move together.
 *
 * P = 0 1 2 3 6 4 5 7
 */
#include "platform.h"
#if GEMEL_X86

#define TARGET "ssse3"
#define VECTOR_BYTES 16
#include "vector.h"

#define NAME gemel_lsh512_ssse3
#define WORD_BITS 64
#define ORDER_0 0x01236457
#include "../shared/lsh/lsh_by_quad.h"

#endif
