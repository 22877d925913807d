/* Keccak-f[1600]'s round in AArch64's general registers, in 101 instructions and no rotation.
 *
 * A logic instruction rotates its second operand for free, so each value is kept short of a
 * rotation that it still owes. A result owes what its first operand did, which would make the debts
 * drift from round to round. They repeat instead if each column's parity starts from the lane in
 * `leaders`, and theta's effect from the column on its right; a search found those lanes.
 *
 * Needs:   tuning.h, with KEEP_SOURCE_ORDER and KEEP_STATEMENTS.
 * Defines: struct lazy, cursor, lazy_load, lazy_absorb, lazy_store, lazy_round, and that
 *          round's pieces lazy_theta and lazy_row. */
#include "../shared/keccak/keccak_tables.h"

static const uint8_t leaders[5] = {0, 21, 7, 13, 9};
static const uint8_t owed_by_effect[5] = {0, 4, 10, 8, 1}; /* owed(leaders[x + 1]) + 1 */

struct lazy {
    uint64_t lanes[25];
};

INLINE uint64_t turned(uint64_t x, unsigned n) {
    return x << n % 64 | x >> (0 - n) % 64;
}

/* Otherwise a rotation that two instructions could each do for free is done once, by a third. */
INLINE uint64_t afresh(uint64_t x) {
    __asm__("" : "+r"(x));
    return x;
}

INLINE uint64_t and_not_turned(uint64_t a, uint64_t b, unsigned n) {
#if defined(__GNUC__) && !defined(__clang__)
    /* GCC 12 has no pattern for half of these rotations. */
    if (__builtin_constant_p(n) && n % 64 <= 32) {
        uint64_t result;
        __asm__("bic %0, %1, %2, ror %3" : "=r"(result) : "r"(a), "r"(b), "n"((0 - n) % 64));
        return result;
    }
#endif
    return a & ~turned(b, n);
}

INLINE unsigned owed(unsigned lane) {
    return owed_by_effect[sources[lane] % 5] + offsets[lane];
}

/* Lane i is at state + i * stride. */
INLINE void lazy_load(struct lazy *s, const uint8_t *state, size_t stride) {
    UNROLL for (unsigned i = 0; i < 25; i++) {
        s->lanes[i] = turned(load_le(state + i * stride, 8), 0 - owed(i));
    }
}

INLINE void lazy_store(const struct lazy *s, uint8_t *state, size_t stride) {
    UNROLL for (unsigned i = 0; i < 25; i++) {
        store_le(state + i * stride, turned(s->lanes[i], owed(i)), 8);
    }
}

INLINE void lazy_absorb(struct lazy *s, const uint8_t *block, unsigned rate_words) {
    UNROLL for (unsigned i = 0; i < 24; i++) {
        if (i < rate_words)
            s->lanes[i] ^= turned(load_le(block + 8 * i, 8), 0 - owed(i));
    }
}

/* In place. Afterwards a lane owes what its column's effect does. */
INLINE void lazy_theta(struct lazy *s) {
    uint64_t c[5];
    UNROLL for (unsigned i = 0; i < 25; i++) {
        unsigned x = i % 5, lane = (leaders[x] + i - x) % 25;
        c[x] =
            i < 5 ? s->lanes[lane] : c[x] ^ turned(s->lanes[lane], owed(lane) - owed(leaders[x]));
    }
    UNROLL for (unsigned i = 0; i < 5; i++) {
        /* In this order, each effect but the first is the last to need one of the parities. */
        unsigned x = 2 * i % 5, left = (x + 4) % 5;
        uint64_t effect = c[(x + 1) % 5] ^ turned(c[left], owed(leaders[left]) - owed_by_effect[x]);
        UNROLL for (unsigned lane = x; lane < 25; lane += 5) {
            s->lanes[lane] =
                effect ^ turned(afresh(s->lanes[lane]), owed(lane) - owed_by_effect[x]);
        }
    }
}

/* Where the next round constant is. In memory, it leaves the lanes one more register. */
typedef const uint64_t *volatile cursor;

/* Rho and pi only rename, which leaves chi and iota. The first lane owes nothing. */
INLINE void lazy_row(struct lazy *out, const struct lazy *in, cursor *rc, unsigned y) {
    uint64_t and_not[5];
    UNROLL for (unsigned x = 0; x < 5; x++) {
        unsigned b = 5 * y + (x + 1) % 5, c = 5 * y + (x + 2) % 5;
        and_not[x] =
            and_not_turned(in->lanes[sources[c]], in->lanes[sources[b]], owed(b) - owed(c));
    }
    UNROLL for (unsigned x = 0; x < 5; x++) {
        unsigned a = 5 * y + x, c = 5 * y + (x + 2) % 5;
        out->lanes[a] = in->lanes[sources[a]] ^ turned(and_not[x], owed(c) - owed(a));
    }
    if (y == 0)
        out->lanes[0] ^= *(*rc)++;
}

INLINE void lazy_round(struct lazy *s, cursor *rc) {
    struct lazy old = *s;
    lazy_theta(&old);
    UNROLL for (unsigned y = 0; y < 5; y++) {
        lazy_row(s, &old, rc, y);
    }
}
