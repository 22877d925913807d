/* The baseline for lsh512_avx512_gated.c: LSH-512 with a P of twelve phases. A search over each
 * step's orders, for the shortest path through a block, found them: 9.5 cycles a step by Zen 5's
 * latencies, with 50 shuffles of the state a block.
 *
 * P = 0 1 2 3 4 5 6 7
 * P = 1 2 0 3 4 7 6 5
 * P = 0 2 1 3 4 6 5 7
 * P = 1 0 2 3 4 6 7 5
 * P = 2 1 3 0 6 5 7 4
 * P = 0 2 3 1 6 7 5 4
 * P = 1 0 3 2 5 4 7 6
 * P = 2 1 3 0 7 4 5 6
 * P = 0 2 3 1 4 6 7 5
 * P = 1 0 3 2 4 6 5 7
 * P = 1 2 0 3 5 6 4 7
 * P = 2 0 1 3 7 6 4 5
 */
#include "platform.h"
#if GEMEL_X86

#define KEEP_SOURCE_ORDER
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_lsh512_avx512_phased
#define WORD_BITS 64
#define ORDERS                                                                                     \
    0x01234567, 0x12034765, 0x02134657, 0x10234675, 0x21306574, 0x02316754, 0x10325476,            \
        0x21307456, 0x02314675, 0x10324657, 0x12035647, 0x20137645
#include "lsh_phased.h"

#endif
