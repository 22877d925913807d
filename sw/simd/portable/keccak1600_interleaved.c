/* Keccak-p[1600] for 32-bit CPUs, tuned on ARMv6.
 *
 * Bit interleaving: half 0 of a lane has its even bits and half 1 its odd bits, so a 64-bit
 * rotation is two 32-bit ones. Lazy rotation: ARM rotates the second operand of a logic instruction
 * for free, so rho is never done by itself. Each stored half still owes its rotation, which its
 * users apply. */
#define KEEP_SOURCE_ORDER
#define KEEP_STATEMENTS
#include "../shared/tuning.h"

#include "../shared/keccak/keccak_tables.h"

/* A round constant has only the bits 2^j - 1, and all of those but the first are odd. */
#define ODD_BIT(rc, i) (uint32_t)((uint64_t)(rc) >> (i) & 1) << (i) / 2
static const uint32_t round_constants[24][2] = {
#define RC(rc)                                                                                     \
    {(rc) & 1, ODD_BIT(rc, 1) | ODD_BIT(rc, 3) | ODD_BIT(rc, 7) | ODD_BIT(rc, 15) |                \
                   ODD_BIT(rc, 31) | ODD_BIT(rc, 63)},
#include "../shared/keccak/keccak_constants.def"
};

/* Volatile, because a compiler that tries to keep 50 words in 14 registers only spills them. */
struct state {
    volatile uint32_t lanes[25][2];
    volatile uint32_t d[5][2]; /* theta's effect, worked out while the lanes were in registers */
};

INLINE uint32_t rotl(uint32_t x, unsigned n) {
    return x << n % 32 | x >> (0 - n) % 32;
}
INLINE uint32_t rotr(uint32_t x, unsigned n) {
    return x >> n % 32 | x << (0 - n) % 32;
}

INLINE unsigned owed(unsigned lane, unsigned half) {
    return (offsets[lane] + 1 - half) / 2;
}

INLINE uint32_t value(const struct state *s, unsigned lane, unsigned half) {
    return rotl(s->lanes[lane][half], owed(lane, half));
}

INLINE void set_effect(struct state *s, const volatile uint32_t even_parities[5],
                       const uint32_t odd_parities[5]) {
    UNROLL for (int x = 0; x < 5; x++) {
        uint32_t even = even_parities[x];
        s->d[(x + 1) % 5][0] = even ^ rotl(odd_parities[(x + 2) % 5], 1);
        s->d[(x + 4) % 5][1] = even ^ odd_parities[(x + 3) % 5];
    }
}

INLINE void keccak_round(struct state *out, const struct state *in, const uint32_t rc[2]) {
    volatile uint32_t even_parities[5];
    UNROLL for (unsigned half = 0; half < 2; half++) {
        uint32_t parities[5] = {0};
        UNROLL for (unsigned row = 0; row < 25; row += 5) {
            uint32_t b[5];
            unsigned n[5];
            UNROLL for (unsigned x = 0; x < 5; x++) {
                unsigned source = sources[row + x], from = half ^ offsets[row + x] % 2;
                b[x] = in->d[source % 5][from] ^ value(in, source, from);
                n[x] = owed(row + x, half);
            }
            UNROLL for (unsigned x = 0; x < 5; x++) {
                unsigned y = (x + 1) % 5, z = (x + 2) % 5;
                uint32_t chi = b[x] ^ rotl(b[z] & ~rotl(b[y], n[y] - n[z]), n[z] - n[x]);
                if (row + x == 0)
                    chi ^= rc[half];
                out->lanes[row + x][half] = chi;
                parities[x] ^= rotl(chi, n[x]);
            }
        }
        if (half == 0) {
            UNROLL for (int x = 0; x < 5; x++) {
                even_parities[x] = parities[x];
            }
        } else {
            set_effect(out, even_parities, parities);
        }
    }
}

INLINE uint32_t swap_within(uint32_t x, unsigned distance, uint32_t mask) {
    uint32_t difference = (x ^ x >> distance) & mask;
    return x ^ difference ^ difference << distance;
}

struct masks {
    uint32_t stage[4];
};

/* Hidden from the compiler, which would build each one from four instructions at every use. */
INLINE struct masks unzip_masks(void) {
    volatile uint32_t m[4] = {0x22222222, 0x0c0c0c0c, 0x00f000f0, 0x0000ff00};
    return (struct masks){{m[0], m[1], m[2], m[3]}};
}

/* Moves the even bits to the low half and the odd bits to the high half, or back. */
INLINE uint32_t unzip(uint32_t x, struct masks masks, bool inverse) {
    UNROLL for (unsigned i = 0; i < 4; i++) {
        unsigned stage = inverse ? 3 - i : i;
        x = swap_within(x, 1u << stage, masks.stage[stage]);
    }
    return x;
}

INLINE void xor_lanes(struct state *s, const uint8_t *bytes, unsigned count) {
    struct masks masks = unzip_masks();
    for (unsigned i = 0; i < count; i++, bytes += 8) {
        uint32_t low = unzip((uint32_t)load_le(bytes, 4), masks, false);
        uint32_t high = unzip((uint32_t)load_le(bytes + 4, 4), masks, false);
        s->lanes[i][0] ^= rotr((low & 0xffff) | high << 16, owed(i, 0));
        s->lanes[i][1] ^= rotr(low >> 16 | (high & 0xffff0000), owed(i, 1));
    }
}

INLINE void start_theta(struct state *s) {
    uint32_t parities[2][5];
    UNROLL for (unsigned i = 0; i < 10; i++) {
        unsigned x = i / 2, half = i % 2;
        parities[half][x] = value(s, x, half) ^ value(s, x + 5, half) ^ value(s, x + 10, half) ^
                            value(s, x + 15, half) ^ value(s, x + 20, half);
    }
    set_effect(s, parities[0], parities[1]);
}

void gemel_keccak1600_interleaved(uint8_t *state, const uint8_t *const blocks[], size_t count,
                                  unsigned rate_words, unsigned rounds) {
    struct state a, b;
    for (unsigned i = 0; i < 25; i++)
        a.lanes[i][0] = a.lanes[i][1] = 0;
    xor_lanes(&a, state, 25);
    for (const uint8_t *block = blocks[0]; count; count--, block += 8 * rate_words) {
        xor_lanes(&a, block, rate_words);
        start_theta(&a);
        /* Rounds go in pairs, from a to b and back; an odd count starts half way. */
        if (rounds % 2)
            b = a;
        for (unsigned round = 24 - rounds; round < 24; round++) {
            if (round % 2 == 0)
                keccak_round(&b, &a, round_constants[round++]);
            keccak_round(&a, &b, round_constants[round]);
        }
    }
    struct masks masks = unzip_masks();
    for (unsigned i = 0; i < 25; i++) {
        uint32_t even = value(&a, i, 0), odd = value(&a, i, 1);
        store_le(state + 8 * i, unzip((even & 0xffff) | odd << 16, masks, true), 4);
        store_le(state + 8 * i + 4, unzip(even >> 16 | (odd & 0xffff0000), masks, true), 4);
    }
}
