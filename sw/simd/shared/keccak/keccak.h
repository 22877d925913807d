/* Keccak-p on any kind of `word`.
 *
 * Needs:   NAME, and what keccak_round.h needs. READ_AHEAD is optional: how many bytes past each
 *          lane's block to prefetch.
 * Defines: the kernel NAME. */
#include "keccak_round.h"

#ifdef READ_AHEAD
/* Three lines hold any block. They may lie past the message's end, where a pointer must not go. */
INLINE void read_ahead(const uint8_t *const blocks[], size_t offset) {
    UNROLL for (int k = 0; k < LANES; k++) {
        UNROLL for (size_t at = READ_AHEAD; at < READ_AHEAD + 3 * 64; at += 64) {
            __builtin_prefetch((const void *)((uintptr_t)blocks[k] + offset + at));
        }
    }
}
#endif

KERNEL void NAME(uint8_t *state, const uint8_t *const blocks[], size_t count, unsigned rate_words,
                 unsigned rounds) {
    const constant *end = round_constants + keccak_rounds(WORD_BITS);
    word a[25], e[25];
    UNROLL for (size_t i = 0; i < 25; i++) {
        a[i] = load_state(state, i);
    }
    for (size_t offset = 0; count; count--, offset += rate_words * WORD_BYTES) {
        absorb(a, blocks, offset, rate_words);
#ifdef READ_AHEAD
        if (rate_words)
            read_ahead(blocks, offset);
#endif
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
