/* Keccak-p[1600] for 32-bit CPUs, tuned on ARMv6.
 *
 * Bit interleaving: half 0 of a lane has its even bits and half 1 its odd bits, so a 64-bit
 * rotation is two 32-bit ones. Lazy rotation: ARM rotates the second operand of a logic instruction
 * for free, so rho is never done by itself. Each stored half still owes its rotation, which its
 * users apply. */
#include "../shared/tuning.h"

/* For each lane after pi: the lane that it was, and that lane's rho offset. */
static const uint8_t sources[25] = {0,  6,  12, 18, 24, 3,  9,  10, 16, 22, 1,  7, 13,
                                    19, 20, 4,  5,  11, 17, 23, 2,  8,  14, 15, 21};
static const uint8_t offsets[25] = {0, 44, 43, 21, 14, 28, 20, 3,  45, 61, 1,  6, 25,
                                    8, 18, 27, 36, 10, 15, 56, 62, 55, 39, 41, 2};

/* A round constant has only the bits 2^j - 1, and all of those but the first are odd. */
#define ODD_BIT(rc, i) (uint32_t)((uint64_t)(rc) >> (i) & 1) << (i) / 2
static const uint32_t round_constants[24][2] = {
#define RC(rc)                                                                                     \
    {(rc) & 1, ODD_BIT(rc, 1) | ODD_BIT(rc, 3) | ODD_BIT(rc, 7) | ODD_BIT(rc, 15) |                \
                   ODD_BIT(rc, 31) | ODD_BIT(rc, 63)},
#include "../shared/keccak_constants.def"
};

struct state {
    uint32_t lanes[25][2];
    uint32_t parities[5][2]; /* theta's, gathered while the lanes are still in registers */
};

INLINE uint32_t rotl(uint32_t x, unsigned n) {
    return x << n % 32 | x >> (0 - n) % 32;
}

INLINE unsigned owed(unsigned lane, unsigned half) {
    return (offsets[lane] + 1 - half) / 2;
}

INLINE uint32_t value(const struct state *s, unsigned lane, unsigned half) {
    return rotl(s->lanes[lane][half], owed(lane, half));
}

INLINE void keccak_round(struct state *out, const struct state *in, const uint32_t rc[2]) {
    uint32_t d[5][2];
    UNROLL for (int x = 0; x < 5; x++) {
        const uint32_t *left = in->parities[(x + 4) % 5], *right = in->parities[(x + 1) % 5];
        d[x][0] = left[0] ^ rotl(right[1], 1);
        d[x][1] = left[1] ^ right[0];
    }
    UNROLL for (unsigned half = 0; half < 2; half++) {
        uint32_t parities[5] = {0};
        UNROLL for (unsigned row = 0; row < 25; row += 5) {
            uint32_t b[5];
            unsigned n[5];
            UNROLL for (unsigned x = 0; x < 5; x++) {
                unsigned source = sources[row + x], from = half ^ offsets[row + x] % 2;
                b[x] = d[source % 5][from] ^ value(in, source, from);
                n[x] = owed(row + x, half);
            }
            UNROLL for (unsigned x = 0; x < 5; x++) {
                unsigned y = (x + 1) % 5, z = (x + 2) % 5;
                uint32_t chi = b[x] ^ rotl(b[z] & ~rotl(b[y], n[y] - n[z]), n[z] - n[x]);
                out->lanes[row + x][half] = row + x ? chi : chi ^ rc[half];
                parities[x] ^= value(out, row + x, half);
            }
        }
        UNROLL for (int x = 0; x < 5; x++) {
            out->parities[x][half] = parities[x];
        }
    }
}

INLINE uint32_t swap_within(uint32_t x, unsigned distance, uint32_t mask) {
    uint32_t difference = (x ^ x >> distance) & mask;
    return x ^ difference ^ difference << distance;
}

/* Moves the even bits to the low half and the odd bits to the high half, or back. */
INLINE uint32_t unzip(uint32_t x, bool inverse) {
    static const uint32_t masks[4] = {0x22222222, 0x0c0c0c0c, 0x00f000f0, 0x0000ff00};
    UNROLL for (unsigned i = 0; i < 4; i++) {
        unsigned stage = inverse ? 3 - i : i;
        x = swap_within(x, 1u << stage, masks[stage]);
    }
    return x;
}

INLINE void xor_lanes(struct state *s, const uint8_t *bytes, unsigned count) {
    for (unsigned i = 0; i < count; i++, bytes += 8) {
        uint32_t low = unzip((uint32_t)load_le(bytes, 4), false);
        uint32_t high = unzip((uint32_t)load_le(bytes + 4, 4), false);
        s->lanes[i][0] ^= rotl((low & 0xffff) | high << 16, 0 - owed(i, 0));
        s->lanes[i][1] ^= rotl(low >> 16 | (high & 0xffff0000), 0 - owed(i, 1));
    }
}

INLINE void gather_parities(struct state *s) {
    UNROLL for (unsigned i = 0; i < 10; i++) {
        unsigned x = i / 2, half = i % 2;
        s->parities[x][half] = value(s, x, half) ^ value(s, x + 5, half) ^ value(s, x + 10, half) ^
                               value(s, x + 15, half) ^ value(s, x + 20, half);
    }
}

void gemel_keccak1600_interleaved(uint8_t *state, const uint8_t *const blocks[], size_t count,
                                  unsigned rate_words, unsigned rounds) {
    struct state buffers[2], *now = &buffers[0], *next = &buffers[1];
    memset(now, 0, sizeof *now);
    xor_lanes(now, state, 25);
    for (const uint8_t *block = blocks[0]; count; count--, block += 8 * rate_words) {
        xor_lanes(now, block, rate_words);
        gather_parities(now);
        for (unsigned round = 24 - rounds; round < 24; round++) {
            struct state *old = now;
            keccak_round(next, now, round_constants[round]);
            now = next;
            next = old;
        }
    }
    for (unsigned i = 0; i < 25; i++) {
        uint32_t even = value(now, i, 0), odd = value(now, i, 1);
        store_le(state + 8 * i, unzip((even & 0xffff) | odd << 16, true), 4);
        store_le(state + 8 * i + 4, unzip(even >> 16 | (odd & 0xffff0000), true), 4);
    }
}
