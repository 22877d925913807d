/* Keccak-p[1600] in AVX-512, in the order that suits Zen 5: theta and rho run a row ahead of chi,
 * so that the three kinds of instruction are mixed, and few wait in the scheduler.
 *
 * Needs:   NAME and WORD_BITS of 64; vector.h, with USE_AVX512, KEEP_SOURCE_ORDER and
 *          KEEP_STATEMENTS; a `word`. GATE and READ_AHEAD are optional.
 * Defines: the kernel NAME. */
#include "gate.h"
#include "keccak_ternary.h"

#define OWN_ROUND
#include "../shared/keccak/keccak.h"
#include "../shared/keccak/keccak_tables.h"

/* Theta's effect, rho and pi, for the row that starts at lane `first`. */
INLINE void start_row(word b[25], const word a[25], const word effects[5], int first) {
    UNROLL for (int i = first; i < first + 5; i++) {
        b[i] = (word)now((u8v)(a[sources[i]] ^ effects[sources[i] % 5]));
    }
    UNROLL for (int i = first; i < first + 5; i++) {
        b[i] = (word)now((u8v)rotl(b[i], offsets[i]));
    }
}

INLINE void keccak_round(word out[25], const word a[25], constant rc) {
    word c[5], effects[5], b[25];
    /* Three-input logic costs Zen 5 as much as two XORs, and these can start sooner. */
    UNROLL for (int row = 5; row <= 10; row += 5) {
        UNROLL for (int x = 0; x < 5; x++) {
            c[x] = (word)now((u8v)((row == 5 ? a[x] : c[x]) ^ a[x + row]));
        }
    }
    UNROLL for (int x = 0; x < 5; x++) {
        c[x] = (word)XOR3(c[x], a[x + 15], a[x + 20]);
    }
    /* In the order 0, 2, 4, 1, 3, each effect but the first ends the life of a parity. */
    UNROLL for (int x = 0; x < 10; x += 2) {
        effects[x % 5] = THETA_EFFECT(c[(x + 4) % 5], c[(x + 1) % 5]);
    }
    start_row(b, a, effects, 0);
    UNROLL for (int i = 0; i < 25; i += 5) {
        if (i < 20)
            start_row(b, a, effects, i + 5);
        chi(out + i, b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4]);
        gate((u8v)b[i]);
        if (i == 0)
            out[0] ^= rc;
    }
}
