/* Keccak's round on any kind of `word`, each lane in a variable of its own, so that pi only
 * renames.
 *
 * Needs:   WORD_BITS; a `word`, from scalar_words.h, vector_words.h or one_lane_words.h. An
 *          instruction set with fused operations may define XOR3, CHI, and either THETA or
 *          THETA_EFFECT with THETA_RHO. With OWN_ROUND, keccak_round is the includer's to define.
 * Defines: constant, round_constants, absorb and keccak_round, and that round's pieces theta and
 *          finish_row. */

#ifndef XOR3
#define XOR3(a, b, c) ((a) ^ (b) ^ (c))
#endif
#ifndef CHI
#define CHI(a, b, c) ((a) ^ (~(b) & (c)))
#endif
#ifndef THETA_RHO
#define THETA_EFFECT(left, right) ((left) ^ rotl(right, 1))
#define THETA_RHO(lane, effect, offset) rotl((lane) ^ (effect), (offset) % WORD_BITS)
#endif

#if WORD_BITS == 8
typedef uint8_t constant;
#elif WORD_BITS == 16
typedef uint16_t constant;
#elif WORD_BITS == 32
typedef uint32_t constant;
#else
typedef uint64_t constant;
#endif

static const constant round_constants[24] = {
#define RC(value) (constant)(value),
#include "keccak_constants.def"
};

INLINE void chi(word row[5], word b0, word b1, word b2, word b3, word b4) {
    row[0] = (word)CHI(b0, b1, b2);
    row[1] = (word)CHI(b1, b2, b3);
    row[2] = (word)CHI(b2, b3, b4);
    row[3] = (word)CHI(b3, b4, b0);
    row[4] = (word)CHI(b4, b0, b1);
}

/* Lanes on their way through theta. */
struct theta {
#ifdef THETA
    /* With the whole state in registers, finishing theta first frees five of them for chi. */
    word lanes[25];
#define LANE(x, y, offset) rotl(t->lanes[x + 5 * y], offset)
#else
    word effects[5];
#define LANE(x, y, offset) THETA_RHO(a[x + 5 * y], t->effects[x], offset)
#endif
};

INLINE void theta(struct theta *t, const word a[25]) {
    word c[5];
    UNROLL for (int x = 0; x < 5; x++) {
        c[x] = (word)XOR3(XOR3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
    }
    UNROLL for (int x = 0; x < 5; x++) {
#ifdef THETA
        UNROLL for (int row = 0; row < 25; row += 5) {
            t->lanes[x + row] = (word)THETA(a[x + row], c[(x + 4) % 5], c[(x + 1) % 5]);
        }
#else
        t->effects[x] = THETA_EFFECT(c[(x + 4) % 5], c[(x + 1) % 5]);
#endif
    }
}

/* LANE is lane (x, y) after theta and rho, and its place in these lists is pi. */
INLINE void finish_row(word out[25], const word a[25], const struct theta *t, constant rc, int y) {
    word *row = out + 5 * y;
    (void)a;
    if (y == 0) {
        chi(row, LANE(0, 0, 0), LANE(1, 1, 44), LANE(2, 2, 43), LANE(3, 3, 21), LANE(4, 4, 14));
        row[0] ^= rc;
    } else if (y == 1) {
        chi(row, LANE(3, 0, 28), LANE(4, 1, 20), LANE(0, 2, 3), LANE(1, 3, 45), LANE(2, 4, 61));
    } else if (y == 2) {
        chi(row, LANE(1, 0, 1), LANE(2, 1, 6), LANE(3, 2, 25), LANE(4, 3, 8), LANE(0, 4, 18));
    } else if (y == 3) {
        chi(row, LANE(4, 0, 27), LANE(0, 1, 36), LANE(1, 2, 10), LANE(2, 3, 15), LANE(3, 4, 56));
    } else {
        chi(row, LANE(2, 0, 62), LANE(3, 1, 55), LANE(4, 2, 39), LANE(0, 3, 41), LANE(1, 4, 2));
    }
}

#ifdef OWN_ROUND
INLINE void keccak_round(word out[25], const word a[25], constant rc);
#else
INLINE void keccak_round(word out[25], const word a[25], constant rc) {
    struct theta t;
    theta(&t, a);
    UNROLL for (int y = 0; y < 5; y++) {
        finish_row(out, a, &t, rc, y);
    }
}
#endif

INLINE void absorb(word a[25], const uint8_t *const blocks[], size_t offset, unsigned rate_words) {
    UNROLL for (unsigned i = 0; i < 24; i += WORDS_A_LOAD) {
        if (i + WORDS_A_LOAD <= rate_words) {
            word words[WORDS_A_LOAD];
            load_words(words, blocks, offset + i * WORD_BYTES);
            UNROLL for (unsigned k = 0; k < WORDS_A_LOAD; k++) {
                a[i + k] ^= words[k];
            }
        } else if (i < rate_words) {
            a[i] ^= load_word(blocks, offset + i * WORD_BYTES);
        }
    }
}
