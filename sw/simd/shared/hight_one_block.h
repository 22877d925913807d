/* Defines ENCRYPT and DECRYPT for one block at a time, where only latency counts. A round's two
 * halves do the same to different bytes, so vector x[i] holds X[i] and X[i + 4]. Each has a 16-bit
 * element whose high byte stays zero, so the high nibble is a bare shift. */
#include "hight_nibbles.h"

enum { ZERO = 0x80 }; /* as a shuffle index */

/* Bytes i and j of `bytes`, as a pair. */
INLINE u8v pair(u8v bytes, uint8_t i, uint8_t j) {
    return shuffle_bytes(bytes, (u8v){i, ZERO, j, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO,
                                      ZERO, ZERO, ZERO, ZERO, ZERO});
}

INLINE u8v swapped(u8v x) {
    return pair(x, 2, 0);
}
INLINE u8v load_four(const uint8_t *bytes) {
    return (u8v)(u32v){(uint32_t)load_le(bytes, 4)};
}
INLINE u8v add_or_subtract(u8v a, u8v b, bool inverse) {
    return inverse ? a - b : a + b;
}

INLINE u8v look_up(u8v low_table, u8v high_table, u8v x) {
    return shuffle_bytes(low_table, x & 15) ^ shuffle_bytes(high_table, (u8v)((u16v)x >> 4));
}

INLINE void whiten(u8v x[4], const uint8_t wk[4], bool inverse) {
    x[0] = add_or_subtract(x[0], pair(load_four(wk), 0, 2), inverse);
    x[2] ^= pair(load_four(wk), 1, 3);
}

INLINE void mix(u8v x[4], const uint8_t sk[4], bool inverse) {
    u8v f0 = look_up(NIBBLE_TABLE(F0, 0), NIBBLE_TABLE(F0, 4), x[2]);
    u8v f1 = look_up(NIBBLE_TABLE(F1, 0), NIBBLE_TABLE(F1, 4), x[0]);
    x[1] = add_or_subtract(x[1], f1 ^ pair(load_four(sk), 0, 2), inverse);
    x[3] ^= f0 + pair(load_four(sk), 1, 3);
}

INLINE void rotate_bytes(u8v x[4], bool inverse) {
    u8v old[4] = {x[0], x[1], x[2], x[3]};
    UNROLL for (int i = 0; i < 4; i++) {
        x[i] = old[(i + (inverse ? 1 : 3)) % 4];
    }
    x[inverse ? 3 : 0] = swapped(x[inverse ? 3 : 0]);
}

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
    for (; count; count--, in += 8, out += 8) {
        u8v block = (u8v)(u64v){load_le(in, 8)};
        u8v x[4] = {pair(block, 0, 4), pair(block, 1, 5), pair(block, 2, 6), pair(block, 3, 7)};
        whiten(x, schedule + (inverse ? 4 : 0), inverse);
        UNROLL for (int done = 0; done < HIGHT_ROUNDS; done++) {
            if (done)
                rotate_bytes(x, inverse);
            int round = inverse ? HIGHT_ROUNDS - 1 - done : done;
            mix(x, schedule + HIGHT_WHITENING_KEYS + 4 * round, inverse);
        }
        whiten(x, schedule + (inverse ? 0 : 4), inverse);
        u8v halves = zip_low(zip_low(x[0], x[2], 1), zip_low(x[1], x[3], 1), 1);
        store_le(out, ((u32v)halves)[0] | (uint64_t)((u32v)halves)[2] << 32, 8);
    }
}

KERNEL void ENCRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, false);
}

KERNEL void DECRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, true);
}
