/* Keccak-p for firmware: one round, as loops over a single copy of the state.
 * Lane (x, y) is a[x + 5 * y].
 *
 * Needs:   NAME and WORD_BITS; scalar_words.h.
 * Defines: the kernel NAME. */

/* On a 32-bit CPU a 64-bit lane is worth longer code: above all, it rotates slowly by a variable.
 */
#if WORD_BITS == 64
#define UNROLL_IF_WIDE UNROLL
#else
#define UNROLL_IF_WIDE
#endif

static const word round_constants[24] = {
#define RC(value) (word)(value),
#include "../shared/keccak/keccak_constants.def"
};

INLINE void theta(word a[25]) {
    word c[7]; /* the parities of columns -1 to 5, so that no index wraps */
    for (int x = 0; x < 5; x++)
        c[x + 1] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    c[0] = c[5];
    c[6] = c[1];
    for (int x = 0; x < 5; x++) {
        word d = c[x] ^ rotl(c[x + 2], 1);
        UNROLL_IF_WIDE for (int row = 0; row < 25; row += 5) {
            a[row + x] ^= d;
        }
    }
}

/* pi moves all lanes but the first along one cycle, and the t-th of them rotates by 1 + ... + t. */
INLINE void rho_and_pi(word a[25]) {
    static const uint8_t cycle[24] = {10, 7,  11, 17, 18, 3, 5,  16, 8,  21, 24, 4,
                                      15, 23, 19, 13, 12, 2, 20, 14, 22, 9,  6,  1};
    word moving = a[1];
    unsigned offset = 0;
    UNROLL_IF_WIDE for (unsigned t = 0; t < 24; t++) {
        word displaced = a[cycle[t]];
        offset += t + 1;
        a[cycle[t]] = rotl(moving, offset % WORD_BITS);
        moving = displaced;
    }
}

INLINE void chi(word a[25]) {
    for (word *row = a; row < a + 25; row += 5) {
        word first = row[0], second = row[1];
        row[0] ^= (word)(~second & row[2]);
        row[1] ^= (word)(~row[2] & row[3]);
        row[2] ^= (word)(~row[3] & row[4]);
        row[3] ^= (word)(~row[4] & first);
        row[4] ^= (word)(~first & second);
    }
}

void NAME(uint8_t *state, const uint8_t *const blocks[], size_t count, unsigned rate_words,
          unsigned rounds) {
    const word *end = round_constants + keccak_rounds(WORD_BITS);
    word a[25];
    for (size_t i = 0; i < 25; i++)
        a[i] = load_state(state, i);
    for (const uint8_t *block = blocks[0]; count; count--, block += rate_words * WORD_BYTES) {
        for (size_t i = 0; i < rate_words; i++)
            a[i] ^= load_state(block, i);
        for (const word *rc = end - rounds; rc < end; rc++) {
            theta(a);
            rho_and_pi(a);
            chi(a);
            a[0] ^= *rc;
        }
    }
    for (size_t i = 0; i < 25; i++)
        store_state(state, i, a[i]);
}
