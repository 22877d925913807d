/* LSH on one message, with each group of four words in a `quad` and a fixed P.
 *
 * Needs:   NAME, WORD_BITS and ORDER_0; an instruction set's vector.h.
 * Defines: the kernel NAME. */
#include "lsh_order.h"
#include "quad.h"

/* On NEON, LSH-256's loop costs two moves a step besides its own three instructions. */
#if defined(__aarch64__) && WORD_BITS == 32
#define STEP_LOOP UNROLL
#else
#define STEP_LOOP
#endif

INLINE quad load_permuted(const uint8_t *words, int g) {
    return permute(load_quad(words + g * sizeof(quad)), into_order(g));
}

/* j is the step number modulo 2. `m` holds M[j], and is replaced by M[j + 2]. */
INLINE void step(quad t[4], quad m[4], const quad next_m[4], const scalar sc[8], int j) {
    quad u[4];
    UNROLL for (int g = 0; g < 2; g++) {
        quad x = eor(t[g], m[g]), y = eor(t[g + 2], m[g + 2]);
        x = eor(rotl(add(x, y), alphas[j]), load_quad(sc + 4 * g));
        u[g + 2] = rotl(add(x, y), betas[j]);
        u[g] = add(x, u[g + 2]);
    }
    UNROLL for (int g = 0; g < 4; g++) {
        int source = sigma[4 * g] / 4;
        unsigned gamma[4];
        UNROLL for (unsigned slot = 0; slot < 4; slot++) {
            gamma[slot] = gamma_of(j, source, slot);
        }
        order o = derive(sigma, g, j, j + 1);
        t[g] = source < 2 ? permute(u[source], o) : rotate_and_permute(u[source], gamma, o);
        m[g] = add(next_m[g], permute(m[g], derive(tau, g, 0, 0)));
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
            step(t, m[0], m[1], step_constants[j], 0);
            step(t, m[1], m[0], step_constants[j + 1], 1);
        }
        UNROLL for (int g = 0; g < 4; g++) {
            t[g] = eor(t[g], m[0][g]);
        }
    }
    UNROLL for (int g = 0; g < 4; g++) {
        store_quad(cv + g * sizeof(quad), permute(t[g], out_of_order(g)));
    }
}
