/* The baseline for lsh256_avx512_gated.c: LSH-256 with a P of three phases. A search over each
 * step's orders, for the shortest path through a block, found them: 8 cycles a step by Zen 5's
 * latencies, with 43 shuffles of the state a block.
 *
 * P = 0 1 2 3 4 5 6 7
 * P = 1 2 0 3 4 7 6 5
 * P = 2 0 1 3 7 6 4 5
 */
#include "platform.h"
#if GEMEL_X86

#define KEEP_SOURCE_ORDER
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 16
#include "vector.h"

#define NAME gemel_lsh256_avx512_phased
#define WORD_BITS 32
#define ORDERS 0x01234567, 0x12034765, 0x20137645
#include "lsh_phased.h"

#endif
