/* HIGHT on one block at a time, where only latency counts. A round's two halves do the same to
 * different bytes, so vector x[i] holds X[i] and X[i + 4]. Each has a 16-bit element whose high
 * byte stays zero, so the high nibble is a bare shift.
 *
 * Needs:   ENCRYPT and DECRYPT, which are names; a vector.h with 16-byte vectors.
 * Defines: the kernels ENCRYPT and DECRYPT. */
#include "hight_nibbles.h"

enum { ZERO = 0x80 }; /* as a shuffle index */

/* Bytes i and j of `bytes`, as a pair. */
INLINE u8v pair(u8v bytes, uint8_t i, uint8_t j) {
    return shuffle_bytes(bytes, (u8v){i, ZERO, j, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO,
                                      ZERO, ZERO, ZERO, ZERO, ZERO});
}

/* When the bytes rotate, X[3] and X[7] become X[4] and X[0]. Exchanging them at once would hold up
 * the next round, so a pair may be reversed, and its partner, which has time, is turned to match.
 */
struct state {
    u8v x[4];
    bool reversed[4];
};

INLINE void turn(struct state *s, int i, bool reversed) {
    if (s->reversed[i] != reversed)
        s->x[i] = pair(s->x[i], 2, 0);
    s->reversed[i] = reversed;
}

/* Keys 0 and 2 of four, or keys 1 and 3. */
INLINE u8v key_pair(const uint8_t keys[4], uint8_t first, bool reversed) {
    u16v four = (u16v)(u32v){(uint32_t)load_le(keys, 4)};
    return reversed ? pair((u8v)four, first + 2, first) : (u8v)(first ? four >> 8 : four & 0xff);
}

INLINE u8v add_or_subtract(u8v a, u8v b, bool inverse) {
    return inverse ? a - b : a + b;
}

INLINE u8v look_up(u8v low_table, u8v high_table, u8v x) {
    return shuffle_bytes(low_table, x & 15) ^ shuffle_bytes(high_table, (u8v)((u16v)x >> 4));
}

INLINE void whiten(struct state *s, const uint8_t wk[4], bool inverse) {
    s->x[0] = add_or_subtract(s->x[0], key_pair(wk, 0, s->reversed[0]), inverse);
    s->x[2] ^= key_pair(wk, 1, s->reversed[2]);
}

INLINE void mix(struct state *s, const uint8_t sk[4], bool inverse) {
    u8v f0 = look_up(NIBBLE_TABLE(F0, 0), NIBBLE_TABLE(F0, 4), s->x[2]);
    u8v f1 = look_up(NIBBLE_TABLE(F1, 0), NIBBLE_TABLE(F1, 4), s->x[0]);
    turn(s, 1, s->reversed[0]);
    turn(s, 3, s->reversed[2]);
    s->x[1] = add_or_subtract(s->x[1], f1 ^ key_pair(sk, 0, s->reversed[0]), inverse);
    s->x[3] ^= f0 + key_pair(sk, 1, s->reversed[2]);
}

INLINE void rotate_bytes(struct state *s, bool inverse) {
    struct state old = *s;
    UNROLL for (int i = 0; i < 4; i++) {
        int from = (i + (inverse ? 1 : 3)) % 4;
        s->x[i] = old.x[from];
        s->reversed[i] = old.reversed[from] != (i == (inverse ? 3 : 0));
    }
}

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
    for (; count; count--, in += 8, out += 8) {
        u8v block = (u8v)(u64v){load_le(in, 8)};
        struct state s = {
            {pair(block, 0, 4), pair(block, 1, 5), pair(block, 2, 6), pair(block, 3, 7)}, {false}};
        whiten(&s, schedule + (inverse ? 4 : 0), inverse);
        UNROLL for (int done = 0; done < HIGHT_ROUNDS; done++) {
            if (done)
                rotate_bytes(&s, inverse);
            int round = inverse ? HIGHT_ROUNDS - 1 - done : done;
            mix(&s, schedule + HIGHT_WHITENING_KEYS + 4 * round, inverse);
        }
        whiten(&s, schedule + (inverse ? 0 : 4), inverse);
        UNROLL for (int i = 0; i < 4; i++) {
            turn(&s, i, false);
        }
        u8v halves = zip_low(zip_low(s.x[0], s.x[2], 1), zip_low(s.x[1], s.x[3], 1), 1);
        store_le(out, ((u32v)halves)[0] | (uint64_t)((u32v)halves)[2] << 32, 8);
    }
}

KERNEL void ENCRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, false);
}

KERNEL void DECRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, true);
}
