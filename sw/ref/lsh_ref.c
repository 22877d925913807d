/* LSH's compression function, as KS X 3262 states it. */
#include "ref.h"

static const uint8_t tau[16] = {3, 2, 0, 1, 7, 4, 5, 6, 11, 10, 8, 9, 15, 12, 13, 14};
static const uint8_t sigma[16] = {6, 4, 5, 7, 12, 15, 14, 13, 2, 0, 1, 3, 8, 11, 10, 9};

static const struct variant {
    uint8_t alpha[2], beta[2]; /* for even and odd steps */
    uint8_t gamma[8];
    uint64_t first_constants[8];
} lsh256 = {
    {29, 5},
    {1, 17},
    {0, 8, 16, 24, 24, 16, 8, 0},
    {0x917caf90, 0x6c1b10a2, 0x6f352943, 0xcf778243, 0x2ceb7472, 0x29e96ff2, 0x8a9ba428,
     0x2eeb2642},
};

static const struct variant lsh512 = {
    {23, 7},
    {59, 3},
    {0, 16, 32, 48, 8, 24, 40, 56},
    {0x97884283c938982a, 0xba1fca93533e2355, 0xc519a2e87aeb1c03, 0x9a0fc95462af17b1,
     0xfc3dda8ab019a82b, 0x02825d079a895407, 0x79f2d0a7ee06a6f7, 0xd76d15eed9fdf5fe},
};

static const struct variant *variant(unsigned w) {
    return w == 32 ? &lsh256 : &lsh512;
}

static void next_constants(unsigned w, uint64_t sc[8]) {
    for (int l = 0; l < 8; l++)
        sc[l] = low_bits(sc[l] + rotate_word(sc[l], 8, w), w);
}

void gemel_ref_lsh_constants(unsigned w, unsigned step, uint64_t sc[8]) {
    memcpy(sc, variant(w)->first_constants, 8 * sizeof *sc);
    while (step--)
        next_constants(w, sc);
}

/* Replaces M[j - 2] by M[j]. */
void gemel_ref_lsh_expand(unsigned w, uint64_t older[16], const uint64_t newer[16]) {
    uint64_t next[16];
    for (int l = 0; l < 16; l++)
        next[l] = low_bits(newer[l] + older[tau[l]], w);
    memcpy(older, next, sizeof next);
}

void gemel_ref_lsh_step(unsigned w, unsigned step, uint64_t t[16], const uint64_t m[16],
                        const uint64_t sc[8]) {
    const struct variant *v = variant(w);
    uint64_t u[16];
    for (int l = 0; l < 8; l++) {
        uint64_t x = t[l] ^ m[l], y = t[l + 8] ^ m[l + 8];
        x = rotate_word(low_bits(x + y, w), v->alpha[step % 2], w) ^ sc[l];
        y = rotate_word(low_bits(x + y, w), v->beta[step % 2], w);
        u[l] = low_bits(x + y, w);
        u[l + 8] = rotate_word(y, v->gamma[l], w);
    }
    for (int l = 0; l < 16; l++)
        t[l] = u[sigma[l]];
}

static void compress(unsigned w, uint8_t *cv, const uint8_t *block, size_t count) {
    uint64_t t[16], m[2][16], sc[8];
    load_words(t, cv, 16, w);
    for (; count; count--, block += 4 * w) {
        load_words(m[0], block, 16, w);
        load_words(m[1], block + 2 * w, 16, w);
        gemel_ref_lsh_constants(w, 0, sc);
        for (unsigned j = 0; j < lsh_steps(w); j++) {
            gemel_ref_lsh_step(w, j, t, m[j % 2], sc);
            gemel_ref_lsh_expand(w, m[j % 2], m[(j + 1) % 2]);
            next_constants(w, sc);
        }
        for (int l = 0; l < 16; l++)
            t[l] ^= m[lsh_steps(w) % 2][l];
    }
    store_words(cv, t, 16, w);
}

void gemel_lsh256_ref(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    compress(32, cv, blocks[0], count);
}

void gemel_lsh512_ref(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    compress(64, cv, blocks[0], count);
}
