/* HIGHT in little code. A round's two halves do the same to different bytes, so word x[i] holds
 * X[i] and X[i + 4], each in 16 bits: room for a sum's carry, or for a copy to rotate through. */
#include "platform.h"
#ifdef GEMEL_SMALL

#include "../shared/tuning.h"

enum { BYTES = 0x00ff00ff, BORROWS = 0x01000100 };

INLINE uint32_t pair(uint8_t low, uint8_t high) {
    return low | (uint32_t)high << 16;
}

INLINE uint32_t add_or_subtract(uint32_t a, uint32_t b, bool inverse) {
    return (inverse ? (a | BORROWS) - b : a + b) & BYTES;
}

INLINE uint32_t sum_of_rotations(uint32_t x, unsigned a, unsigned b, unsigned c) {
    uint32_t twice = x | x << 8;
    return (twice >> (8 - a) ^ twice >> (8 - b) ^ twice >> (8 - c)) & BYTES;
}

INLINE void whiten(uint32_t x[4], const uint8_t wk[4], bool inverse) {
    x[0] = add_or_subtract(x[0], pair(wk[0], wk[2]), inverse);
    x[2] ^= pair(wk[1], wk[3]);
}

INLINE void mix(uint32_t x[4], const uint8_t sk[4], bool inverse) {
    uint32_t f0 = sum_of_rotations(x[2], 1, 2, 7), f1 = sum_of_rotations(x[0], 3, 4, 6);
    x[1] = add_or_subtract(x[1], f1 ^ pair(sk[0], sk[2]), inverse);
    x[3] ^= (f0 + pair(sk[1], sk[3])) & BYTES;
}

/* X[3] and X[7] become X[4] and X[0], so that pair changes halves. */
INLINE void rotate_bytes(uint32_t x[4], bool inverse) {
    uint32_t leaving = x[inverse ? 0 : 3];
    UNROLL for (int i = 0; i < 3; i++) {
        x[inverse ? i : 3 - i] = x[inverse ? i + 1 : 2 - i];
    }
    x[inverse ? 3 : 0] = leaving << 16 | leaving >> 16;
}

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
    for (; count; count--, in += 8, out += 8) {
        uint32_t x[4];
        UNROLL for (int i = 0; i < 4; i++) {
            x[i] = pair(in[i], in[i + 4]);
        }
        whiten(x, schedule + (inverse ? 4 : 0), inverse);
        for (int done = 0;; rotate_bytes(x, inverse)) {
            int round = inverse ? HIGHT_ROUNDS - 1 - done : done;
            mix(x, schedule + HIGHT_WHITENING_KEYS + 4 * round, inverse);
            if (++done == HIGHT_ROUNDS)
                break;
        }
        whiten(x, schedule + (inverse ? 0 : 4), inverse);
        UNROLL for (int i = 0; i < 4; i++) {
            out[i] = (uint8_t)x[i];
            out[i + 4] = (uint8_t)(x[i] >> 16);
        }
    }
}

void gemel_hight_compact_encrypt(const uint8_t *schedule, const uint8_t *in, uint8_t *out,
                                 size_t count) {
    run(schedule, in, out, count, false);
}

void gemel_hight_compact_decrypt(const uint8_t *schedule, const uint8_t *in, uint8_t *out,
                                 size_t count) {
    run(schedule, in, out, count, true);
}

#endif
