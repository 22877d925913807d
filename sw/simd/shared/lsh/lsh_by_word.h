/* LSH with each word in a variable of its own, so that sigma and tau only rename variables. With
 * vector_words.h, each variable holds that word of several messages.
 *
 * Needs:   WORD_BITS; a `word`, from scalar_words.h or vector_words.h. NAME is optional.
 * Defines: step_constants, step, and the kernel NAME. */
#include "lsh_expand.h"

LSH_TABLE scalar step_constants[STEPS][8] = {
#define ROW(step, ...) {__VA_ARGS__},
#include "lsh_constants.def"
};

/* `m` holds M[j], and is replaced by M[j + 2], each group while it is still in registers. */
INLINE void step(word t[16], word m[16], const word next_m[16], const scalar sc[8], int parity) {
    word u[16];
    UNROLL for (int l = 0; l < 8; l++) {
        word x = t[l] ^ m[l], y = t[l + 8] ^ m[l + 8];
        x = rotl(x + y, alphas[parity]) ^ sc[l];
        y = rotl(x + y, betas[parity]);
        u[l] = x + y;
        u[l + 8] = rotl(y, gammas[l]);
        if (l % 4 == 3) {
            expand(m, next_m, l - 3);
            expand(m, next_m, l + 5);
        }
    }
    UNROLL for (int l = 0; l < 16; l++) {
        t[l] = u[sigma[l]];
    }
}

#ifdef NAME
KERNEL void NAME(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    word t[16], m[32];
    UNROLL for (size_t l = 0; l < 16; l++) {
        t[l] = load_state(cv, l);
    }
    for (size_t offset = 0; count; count--, offset += BLOCK_BYTES) {
        UNROLL for (size_t l = 0; l < 32; l += WORDS_A_LOAD) {
            load_words(m + l, blocks, offset + l * WORD_BYTES);
        }
        for (int j = 0; j < STEPS; j += 2) {
            step(t, m, m + 16, step_constants[j], 0);
            step(t, m + 16, m, step_constants[j + 1], 1);
        }
        UNROLL for (int l = 0; l < 16; l++) {
            t[l] ^= m[l];
        }
    }
    UNROLL for (size_t l = 0; l < 16; l++) {
        store_state(cv, l, t[l]);
    }
}
#endif
