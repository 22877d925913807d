/* LSH on one message, with each group of four words in a `quad` and a fixed P.
 *
 * Needs:   NAME, WORD_BITS and ORDER_0; an instruction set's vector.h.
 * Defines: the kernel NAME. */
#include "lsh_quad_step.h"

/* On NEON, LSH-256's loop costs two moves a step besides its own three instructions. */
#if defined(__aarch64__) && WORD_BITS == 32
#define STEP_LOOP UNROLL
#else
#define STEP_LOOP
#endif

/* Replaces M[j - 2] by M[j]. */
INLINE void expand(quad older[4], const quad newer[4]) {
    UNROLL for (int g = 0; g < 4; g++) {
        older[g] = add(newer[g], permute(older[g], derive(tau, g, 0, 0)));
    }
}

KERNEL void NAME(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    quad t[4], m[2][4];
    UNROLL for (int g = 0; g < 4; g++) {
        t[g] = load_permuted(cv, g);
    }
    for (const uint8_t *block = blocks[0]; count; count--, block += BLOCK_BYTES) {
        UNROLL for (int g = 0; g < 4; g++) {
            m[0][g] = load_permuted(block, g);
            m[1][g] = load_permuted(block + BLOCK_BYTES / 2, g);
        }
        STEP_LOOP for (int j = 0; j < STEPS; j += 2) {
            step(t, m[0], step_constants[j], 0);
            expand(m[0], m[1]);
            step(t, m[1], step_constants[j + 1], 1);
            expand(m[1], m[0]);
        }
        UNROLL for (int g = 0; g < 4; g++) {
            t[g] = eor(t[g], m[0][g]);
        }
    }
    UNROLL for (int g = 0; g < 4; g++) {
        store_unpermuted(cv, g, t[g]);
    }
}
