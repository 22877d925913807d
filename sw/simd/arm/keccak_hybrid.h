/* Keccak-p[1600] on four states, which keeps both kinds of execution unit busy: two states are in
 * NEON registers, while the other two go through the general registers one after the other, at
 * twice the pace.
 *
 * Needs:   NAME; what keccak_round.h and keccak_lazy.h need, with vector_words.h.
 * Defines: the kernel NAME. */
#include "../shared/keccak/keccak_round.h"
#include "keccak_lazy.h"

INLINE void copy_lanes(word to[25], const word from[25]) {
    UNROLL for (int i = 0; i < 25; i++) {
        to[i] = from[i];
    }
}

/* One round of the vectors and two of the scalar state, in turns that are short enough for a CPU
 * to see both at once. */
INLINE void mixed_rounds(word a[25], cursor *vector_rc, struct lazy *s, cursor *rc) {
    word before[25];
    copy_lanes(before, a);
    struct theta t;
    theta(&t, before);
    UNROLL for (int half = 0; half < 2; half++) {
        struct lazy old = *s;
        lazy_theta(&old);
        UNROLL for (int y = 0; y < 5; y++) {
            int turn = 5 * half + y;
            if (turn % 2 == 0)
                finish_row(a, before, &t, turn ? 0 : *(*vector_rc)++, turn / 2);
            lazy_row(s, &old, rc, (unsigned)y);
        }
    }
}

KERNEL void NAME(uint8_t *state, const uint8_t *const blocks[], size_t count, unsigned rate_words,
                 unsigned rounds) {
    cursor end = round_constants + 24;
    /* Rounds go in sixes. Those left over come first, and are not mixed. */
    cursor first_mixed = end - rounds / 6 * 6;
    word a[25], before[25];
    struct lazy waiting[2];
    UNROLL for (size_t i = 0; i < 25; i++) {
        a[i] = load_state(state, 2 * i);
    }
    lazy_load(&waiting[0], state + 16, 32);
    lazy_load(&waiting[1], state + 24, 32);
    for (size_t offset = 0; count; count--, offset += 8 * rate_words) {
        absorb(a, blocks, offset, rate_words);
        cursor vector_rc = end - rounds;
        for (; vector_rc != first_mixed; vector_rc++) {
            copy_lanes(before, a);
            keccak_round(a, before, *vector_rc);
        }
        for (size_t k = 0; k < 2; k++) {
            struct lazy s = waiting[k];
            lazy_absorb(&s, blocks[2 + k] + offset, rate_words);
            cursor rc = end - rounds;
            while (rc != first_mixed)
                lazy_round(&s, &rc);
            while (rc != end) {
                mixed_rounds(a, &vector_rc, &s, &rc);
                mixed_rounds(a, &vector_rc, &s, &rc);
                mixed_rounds(a, &vector_rc, &s, &rc);
            }
            waiting[k] = s;
        }
    }
    UNROLL for (size_t i = 0; i < 25; i++) {
        store_state(state, 2 * i, a[i]);
    }
    lazy_store(&waiting[0], state + 16, 32);
    lazy_store(&waiting[1], state + 24, 32);
}
