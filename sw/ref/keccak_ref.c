/* Keccak-p, as FIPS 202 states it. Lane (x, y) is a[x + 5 * y]. */
#include "ref.h"

static void theta(unsigned w, uint64_t a[25]) {
    uint64_t c[5];
    for (int x = 0; x < 5; x++)
        c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    for (int x = 0; x < 5; x++) {
        uint64_t d = c[(x + 4) % 5] ^ rotate_word(c[(x + 1) % 5], 1, w);
        for (int y = 0; y < 5; y++)
            a[x + 5 * y] ^= d;
    }
}

static void rho(unsigned w, uint64_t a[25]) {
    for (unsigned t = 0, x = 1, y = 0; t < 24; t++) {
        unsigned next_y = (2 * x + 3 * y) % 5;
        a[x + 5 * y] = rotate_word(a[x + 5 * y], (t + 1) * (t + 2) / 2, w);
        x = y;
        y = next_y;
    }
}

static void pi(uint64_t a[25]) {
    uint64_t old[25];
    memcpy(old, a, sizeof old);
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 5; x++)
            a[x + 5 * y] = old[(x + 3 * y) % 5 + 5 * x];
}

static void chi(uint64_t a[25]) {
    for (int y = 0; y < 5; y++) {
        uint64_t row[5];
        memcpy(row, a + 5 * y, sizeof row);
        for (int x = 0; x < 5; x++)
            a[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
}

/* rc(t) is the low bit of an LFSR, x^8 + x^6 + x^5 + x^4 + 1, of period 255. */
static unsigned next_lfsr(unsigned lfsr) {
    return lfsr << 1 ^ (lfsr >> 7) * 0x171;
}

static unsigned lfsr_at(int round) {
    unsigned lfsr = 1;
    for (int t = (round % 255 + 255) * 7 % 255; t; t--)
        lfsr = next_lfsr(lfsr);
    return lfsr;
}

static uint64_t next_constant(unsigned w, unsigned *lfsr) {
    uint64_t constant = 0;
    for (int j = 0; j < 7; j++, *lfsr = next_lfsr(*lfsr))
        constant |= (uint64_t)(*lfsr & 1) << ((1 << j) - 1);
    return low_bits(constant, w);
}

uint64_t gemel_ref_keccak_constant(unsigned w, int round) {
    return next_constant(w, &(unsigned){lfsr_at(round)});
}

static void iota(uint64_t a[25], uint64_t constant) {
    a[0] ^= constant;
}

void gemel_ref_keccak_step(unsigned w, enum keccak_step step, int round, uint64_t a[25]) {
    if (step == THETA)
        theta(w, a);
    else if (step == RHO)
        rho(w, a);
    else if (step == PI)
        pi(a);
    else if (step == CHI)
        chi(a);
    else
        iota(a, gemel_ref_keccak_constant(w, round));
}

void gemel_ref_keccak_rounds(unsigned w, uint8_t *state, int first, int end) {
    uint64_t a[25];
    unsigned lfsr = lfsr_at(first);
    load_words(a, state, 25, w);
    for (int round = first; round < end; round++) {
        theta(w, a);
        rho(w, a);
        pi(a);
        chi(a);
        iota(a, next_constant(w, &lfsr));
    }
    store_words(state, a, 25, w);
}

static void absorb(unsigned w, uint8_t *state, const uint8_t *block, size_t count,
                   unsigned rate_words, unsigned rounds) {
    int end = (int)keccak_rounds(w);
    for (; count; count--) {
        for (unsigned i = 0; i < rate_words * (w / 8); i++)
            state[i] ^= *block++;
        gemel_ref_keccak_rounds(w, state, end - (int)rounds, end);
    }
}

void gemel_keccak200_ref(uint8_t *state, const uint8_t *const blocks[], size_t count,
                         unsigned rate_words, unsigned rounds) {
    absorb(8, state, blocks[0], count, rate_words, rounds);
}

void gemel_keccak400_ref(uint8_t *state, const uint8_t *const blocks[], size_t count,
                         unsigned rate_words, unsigned rounds) {
    absorb(16, state, blocks[0], count, rate_words, rounds);
}

void gemel_keccak800_ref(uint8_t *state, const uint8_t *const blocks[], size_t count,
                         unsigned rate_words, unsigned rounds) {
    absorb(32, state, blocks[0], count, rate_words, rounds);
}

void gemel_keccak1600_ref(uint8_t *state, const uint8_t *const blocks[], size_t count,
                          unsigned rate_words, unsigned rounds) {
    absorb(64, state, blocks[0], count, rate_words, rounds);
}
