/* Keccak-p on any kind of `word`, each lane in a variable of its own, so that pi only renames.
 *
 * Needs:   NAME and WORD_BITS; a `word`, from scalar_words.h, vector_words.h or
 *          one_lane_words.h. An instruction set with fused operations may define XOR3, CHI, and
 *          THETA_EFFECT with THETA_RHO.
 * Defines: the kernel NAME. */

#ifndef XOR3
#define XOR3(a, b, c) ((a) ^ (b) ^ (c))
#endif
#ifndef CHI
#define CHI(a, b, c) ((a) ^ (~(b) & (c)))
#endif
#ifndef THETA_RHO
#define THETA_EFFECT(left, right) ((left) ^ rotl(right, 1))
#define THETA_RHO(lane, x, offset) rotl((lane) ^ d[x], (offset) % WORD_BITS)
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

INLINE void keccak_round(word out[25], const word a[25], constant rc) {
    word c[5], d[5];
    UNROLL for (int x = 0; x < 5; x++) {
        c[x] = (word)XOR3(XOR3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
    }
    UNROLL for (int x = 0; x < 5; x++) {
        d[x] = THETA_EFFECT(c[(x + 4) % 5], c[(x + 1) % 5]);
    }
    /* Lane (x, y) after theta and rho. Its place in the list below is pi. */
#define LANE(x, y, offset) THETA_RHO(a[x + 5 * y], x, offset)
    chi(out, LANE(0, 0, 0), LANE(1, 1, 44), LANE(2, 2, 43), LANE(3, 3, 21), LANE(4, 4, 14));
    out[0] ^= rc;
    chi(out + 5, LANE(3, 0, 28), LANE(4, 1, 20), LANE(0, 2, 3), LANE(1, 3, 45), LANE(2, 4, 61));
    chi(out + 10, LANE(1, 0, 1), LANE(2, 1, 6), LANE(3, 2, 25), LANE(4, 3, 8), LANE(0, 4, 18));
    chi(out + 15, LANE(4, 0, 27), LANE(0, 1, 36), LANE(1, 2, 10), LANE(2, 3, 15), LANE(3, 4, 56));
    chi(out + 20, LANE(2, 0, 62), LANE(3, 1, 55), LANE(4, 2, 39), LANE(0, 3, 41), LANE(1, 4, 2));
}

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

KERNEL void NAME(uint8_t *state, const uint8_t *const blocks[], size_t count, unsigned rate_words,
                 unsigned rounds) {
    const constant *end = round_constants + keccak_rounds(WORD_BITS);
    word a[25], e[25];
    UNROLL for (size_t i = 0; i < 25; i++) {
        a[i] = load_state(state, i);
    }
    for (size_t offset = 0; count; count--, offset += rate_words * WORD_BYTES) {
        absorb(a, blocks, offset, rate_words);
        /* Rounds go in pairs, from a to e and back, so that nothing is copied. */
        const constant *rc = end - rounds;
        if (rounds % 2) {
            keccak_round(e, a, *rc++);
            UNROLL for (int i = 0; i < 25; i++) {
                a[i] = e[i];
            }
        }
        for (; rc < end; rc += 2) {
            keccak_round(e, a, rc[0]);
            keccak_round(a, e, rc[1]);
        }
    }
    UNROLL for (size_t i = 0; i < 25; i++) {
        store_state(state, i, a[i]);
    }
}
