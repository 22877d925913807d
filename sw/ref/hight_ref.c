/* HIGHT, as ISO/IEC 18033-3 states it, with byte i of memory as index i (KISA order). */
#include "ref.h"

static uint8_t rotl(uint8_t x, unsigned n) {
    return (uint8_t)(x << n | x >> (8 - n));
}
static uint8_t f0(uint8_t x) {
    return rotl(x, 1) ^ rotl(x, 2) ^ rotl(x, 7);
}
static uint8_t f1(uint8_t x) {
    return rotl(x, 3) ^ rotl(x, 4) ^ rotl(x, 6);
}

static uint8_t add(uint8_t a, uint8_t b, bool inverse) {
    return (uint8_t)(inverse ? a - b : a + b);
}

void gemel_ref_hight_schedule(uint8_t schedule[HIGHT_SCHEDULE_BYTES], const uint8_t key[16]) {
    uint8_t *sk = schedule + HIGHT_WHITENING_KEYS;
    unsigned delta = 0x5a; /* an LFSR: x^7 + x^3 + 1 */
    memcpy(schedule, key + 12, 4);
    memcpy(schedule + 4, key, 4);
    for (unsigned i = 0; i < 8; i++) {
        for (unsigned j = 0; j < 16; j++) {
            sk[16 * i + j] = (uint8_t)(key[(j - i) % 8 + (j & 8)] + delta);
            delta = delta >> 1 | ((delta ^ delta >> 3) & 1) << 6;
        }
    }
}

void gemel_ref_hight_whiten(uint8_t x[8], const uint8_t wk[4], bool inverse) {
    x[0] = add(x[0], wk[0], inverse);
    x[2] ^= wk[1];
    x[4] = add(x[4], wk[2], inverse);
    x[6] ^= wk[3];
}

static void rotate_bytes(uint8_t x[8], unsigned places) {
    uint8_t old[8];
    memcpy(old, x, 8);
    for (unsigned i = 0; i < 8; i++)
        x[i] = old[(i - places) % 8];
}

void gemel_ref_hight_round(uint8_t x[8], unsigned round, const uint8_t sk[4], bool inverse) {
    bool rotates = round < HIGHT_ROUNDS - 1;
    if (rotates && inverse)
        rotate_bytes(x, 7);
    x[1] = add(x[1], f1(x[0]) ^ sk[0], inverse);
    x[3] ^= (uint8_t)(f0(x[2]) + sk[1]);
    x[5] = add(x[5], f1(x[4]) ^ sk[2], inverse);
    x[7] ^= (uint8_t)(f0(x[6]) + sk[3]);
    if (rotates && !inverse)
        rotate_bytes(x, 1);
}

void gemel_hight_ref_encrypt(const uint8_t *schedule, const uint8_t *in, uint8_t *out,
                             size_t count) {
    for (; count; count--, in += 8, out += 8) {
        uint8_t x[8];
        memcpy(x, in, 8);
        gemel_ref_hight_whiten(x, schedule, false);
        for (unsigned r = 0; r < HIGHT_ROUNDS; r++)
            gemel_ref_hight_round(x, r, schedule + HIGHT_WHITENING_KEYS + 4 * r, false);
        gemel_ref_hight_whiten(x, schedule + 4, false);
        memcpy(out, x, 8);
    }
}

void gemel_hight_ref_decrypt(const uint8_t *schedule, const uint8_t *in, uint8_t *out,
                             size_t count) {
    for (; count; count--, in += 8, out += 8) {
        uint8_t x[8];
        memcpy(x, in, 8);
        gemel_ref_hight_whiten(x, schedule + 4, true);
        for (unsigned r = HIGHT_ROUNDS; r--;)
            gemel_ref_hight_round(x, r, schedule + HIGHT_WHITENING_KEYS + 4 * r, true);
        gemel_ref_hight_whiten(x, schedule, true);
        memcpy(out, x, 8);
    }
}
