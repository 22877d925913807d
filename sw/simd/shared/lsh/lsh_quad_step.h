/* LSH's step on one message, with each group of four words in a `quad` and a fixed P.
 *
 * Needs:   WORD_BITS and ORDER_0; an instruction set's vector.h.
 * Defines: what lsh_order.h and quad.h define, and load_permuted, store_unpermuted and step. */
#include "lsh_order.h"
#include "quad.h"

INLINE quad load_permuted(const uint8_t *words, int g) {
    return permute(load_quad(words + g * sizeof(quad)), into_order(g));
}

INLINE void store_unpermuted(uint8_t *words, int g, quad x) {
    store_quad(words + g * sizeof(quad), permute(x, out_of_order(g)));
}

/* j is the step number modulo 2. */
INLINE void step(quad t[4], const quad m[4], const scalar sc[8], int j) {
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
    }
}
