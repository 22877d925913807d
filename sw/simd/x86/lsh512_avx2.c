/* LSH-512 in 256-bit registers.
 *
 * P = 0 1 2 3 4 5 6 7
 *
 * P = 1 2 0 3 5 6 4 7
 *
 * P = 2 0 1 3 6 4 5 7
 */
#define TARGET "avx2"
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_lsh512_avx2
#define WORD_BITS 64
#define ORDER_0 0x01234567
#define ORDER_1 0x12035647
#define ORDER_2 0x20136457
#include "../shared/lsh_by_quad.h"
