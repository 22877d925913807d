/* LSH's message expansion, on any kind of `word`.
 *
 * Needs:   WORD_BITS and a `word`.
 * Defines: what lsh_tables.h defines, and expand. */
#include "lsh_tables.h"

/* Replaces one group of four words of M[j - 2] by those of M[j]. tau stays within the group. */
INLINE void expand(word older[16], const word newer[16], int first) {
    word next[4];
    UNROLL for (int i = 0; i < 4; i++) {
        next[i] = newer[first + i] + older[tau[first + i]];
    }
    UNROLL for (int i = 0; i < 4; i++) {
        older[first + i] = next[i];
    }
}
