/* LSH for firmware. The step constants are computed, as their table would be larger than this code,
 * and sigma works in place, to spare the stack a second state.
 *
 * Needs:   NAME and WORD_BITS; scalar_words.h.
 * Defines: the kernel NAME. */
#include "../shared/lsh/lsh_expand.h"

INLINE void first_constants(word sc[8]) {
    /* Only the first row reaches the object file. */
    static const word constants[STEPS][8] = {
#define ROW(step, ...) {__VA_ARGS__},
#include "../shared/lsh/lsh_constants.def"
    };
    UNROLL for (int l = 0; l < 8; l++) {
        sc[l] = constants[0][l];
    }
}

INLINE void mix(word t[16], const word m[16], word sc[8], int parity) {
    for (int l = 0; l < 8; l++) {
        word x = t[l] ^ m[l], y = t[l + 8] ^ m[l + 8];
        x = rotl(x + y, alphas[parity]) ^ sc[l];
        y = rotl(x + y, betas[parity]);
        t[l] = x + y;
        t[l + 8] = rotl(y, gammas[l]);
        sc[l] += rotl(sc[l], 8);
    }
}

/* Moves the words along one cycle of sigma. */
INLINE void follow_cycle(word t[16], int l, int length) {
    word first = t[l];
    UNROLL for (int i = 1; i < length; i++) {
        t[l] = t[sigma[l]];
        l = sigma[l];
    }
    t[l] = first;
}

void NAME(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    word t[16], m[32], sc[8];
    for (size_t l = 0; l < 16; l++)
        t[l] = load_state(cv, l);
    for (const uint8_t *block = blocks[0]; count; count--, block += BLOCK_BYTES) {
        for (size_t l = 0; l < 32; l++)
            m[l] = load_state(block, l);
        first_constants(sc);
        for (int j = 0; j < STEPS; j++) {
            word *current = m + j % 2 * 16, *next = m + (j + 1) % 2 * 16;
            if (j % 2 == 0)
                mix(t, current, sc, 0);
            else
                mix(t, current, sc, 1);
            follow_cycle(t, 0, 12);
            follow_cycle(t, 3, 4);
            for (int half = 0; half < 16; half += 8) {
                expand(current + half, next + half, 0);
                expand(current + half, next + half, 4);
            }
        }
        for (int l = 0; l < 16; l++)
            t[l] ^= m[l];
    }
    for (size_t l = 0; l < 16; l++)
        store_state(cv, l, t[l]);
}
