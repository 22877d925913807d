/* HIGHT on one block at a time, where only latency counts. A round's two halves do the same to
 * different bytes, so vector x[i] is a pair: X[i] in byte 0 and X[i + 4] in byte 2, as far apart as
 * their subkeys.
 *
 * Needs:   ENCRYPT and DECRYPT, which are names; the operations on pairs, from a hight_pairs_*.h.
 *          CBC, a third name, is optional.
 * Defines: the kernels ENCRYPT and DECRYPT, and the chained entry CBC. */

/* When the bytes rotate, X[3] and X[7] become X[4] and X[0]. Exchanging them at once would hold up
 * the next round, so a pair may be reversed, and its partner, which has time, is turned to match.
 */
struct state {
    u8v x[4];
    bool reversed[4];
    u8v early, late; /* in encryption, the two terms of x[0] */
};

INLINE void turn(struct state *s, int i, bool reversed) {
    if (s->reversed[i] != reversed)
        s->x[i] = exchanged(s->x[i]);
    s->reversed[i] = reversed;
}

INLINE u8v add_or_subtract(u8v a, u8v b, bool inverse) {
    return inverse ? a - b : a + b;
}

INLINE void whiten(struct state *s, const uint8_t *schedule, int at, bool inverse) {
    s->x[0] = add_or_subtract(s->x[0], key_pair(schedule, at, s->reversed[0]), inverse);
    s->x[2] ^= key_pair(schedule, at + 1, s->reversed[2]);
}

INLINE void mix(struct state *s, const uint8_t *schedule, int round, bool inverse) {
    int at = HIGHT_WHITENING_KEYS + 4 * round;
    u8v key = key_pair(schedule, at, s->reversed[0]), input = s->x[0];
#ifdef SPLIT_F1
    /* F1 is linear, so the XOR that makes its input can join the subkey's, where nothing waits for
     * it. */
    if (round && !inverse) {
        key = now(keyed_f1(s->early, key));
        input = s->late;
    }
#endif
    u8v f1 = keyed_f1(input, key);
    s->late = f0(s->x[2]) + key_pair(schedule, at + 1, s->reversed[2]);
    turn(s, 1, s->reversed[0]);
    turn(s, 3, s->reversed[2]);
    s->early = s->x[3];
    s->x[1] = add_or_subtract(s->x[1], f1, inverse);
    s->x[3] ^= s->late;
#ifdef GATE
    gate(s->late);
#endif
}

INLINE void rotate_bytes(struct state *s, bool inverse) {
    struct state old = *s;
    UNROLL for (int i = 0; i < 4; i++) {
        int from = (i + (inverse ? 1 : 3)) % 4;
        s->x[i] = old.x[from];
        s->reversed[i] = old.reversed[from] != (i == (inverse ? 3 : 0));
    }
}

INLINE void cipher(u8v x[4], const uint8_t *schedule, bool inverse) {
    struct state s = {.x = {x[0], x[1], x[2], x[3]}};
    whiten(&s, schedule, inverse ? 4 : 0, inverse);
    UNROLL for (int done = 0; done < HIGHT_ROUNDS; done++) {
        if (done)
            rotate_bytes(&s, inverse);
        mix(&s, schedule, inverse ? HIGHT_ROUNDS - 1 - done : done, inverse);
    }
    whiten(&s, schedule, inverse ? 0 : 4, inverse);
    UNROLL for (int i = 0; i < 4; i++) {
        turn(&s, i, false);
        x[i] = s.x[i];
    }
}

INLINE void load_block(u8v x[4], const uint8_t *block) {
    u8v bytes = (u8v)(u64v){load_le(block, 8)};
    UNROLL for (int i = 0; i < 4; i++) {
        x[i] = pair(bytes, (uint8_t)i, (uint8_t)(i + 4));
    }
}

INLINE void store_block(uint8_t *block, const u8v x[4]) {
    u32v halves = (u32v)zip_low(zip_low(x[0], x[2], 1), zip_low(x[1], x[3], 1), 1);
    store_le(block, ((u64v)(u32v){halves[0], halves[2], halves[0], halves[2]})[0], 8);
}

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
    for (u8v x[4]; count; count--, in += 8, out += 8) {
        load_block(x, in);
        cipher(x, schedule, inverse);
        store_block(out, x);
    }
}

KERNEL void ENCRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, false);
}

KERNEL void DECRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, true);
}

#ifdef CBC
/* The chaining value stays in registers, taken apart. */
KERNEL void CBC(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                uint8_t *chain) {
    u8v x[4], plain[4];
    load_block(x, chain);
    for (; count; count--, in += 8, out += 8) {
        load_block(plain, in);
        UNROLL for (int i = 0; i < 4; i++) {
            x[i] ^= plain[i];
        }
        cipher(x, schedule, false);
        store_block(out, x);
    }
    store_block(chain, x);
}
#endif
