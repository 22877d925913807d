/* LSH-256 in 128-bit registers. One message is bound by latency. This P follows sigma's shuffle of
 * the X words from step to step, so those never move, and the Y words move within gamma's byte
 * shuffle.
 *
 * P = 0 1 2 3 4 5 6 7
 *
 * P = 1 2 0 3 5 6 4 7
 *
 * P = 2 0 1 3 6 4 5 7
 */
#define TARGET "avx2"
#define VECTOR_BYTES 16
#include "vector.h"

#define NAME gemel_lsh256_avx2
#define WORD_BITS 32
#define ORDER_0 0x01234567
#define ORDER_1 0x12035647
#define ORDER_2 0x20136457
#include "../shared/lsh_by_quad.h"
