/* The pairs of hight_one_block.h, with byte shuffles. Each byte of a pair has a 16-bit element
 * whose high byte stays zero, so the high nibble is a bare shift.
 *
 * Needs:   a vector.h with 16-byte vectors.
 * Defines: pair, exchanged, key_pair, f0 and keyed_f1. */
#include "hight_nibbles.h"

enum { ZERO = 0x80 }; /* as a shuffle index */

/* Bytes i and j of `bytes`. */
INLINE u8v pair(u8v bytes, uint8_t i, uint8_t j) {
    return shuffle_bytes(bytes, (u8v){i, ZERO, j, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO,
                                      ZERO, ZERO, ZERO, ZERO, ZERO});
}

INLINE u8v exchanged(u8v x) {
    return pair(x, 2, 0);
}

/* Bytes `at` and `at` + 2 of the schedule. */
INLINE u8v key_pair(const uint8_t *schedule, int at, bool reversed) {
    uint8_t first = at & 1;
    u16v four = (u16v)(u32v){(uint32_t)load_le(schedule + (at - first), 4)};
    return reversed ? pair((u8v)four, first + 2, first) : (u8v)(first ? four >> 8 : four & 0xff);
}

INLINE u8v look_up(u8v low_table, u8v high_table, u8v x) {
    return shuffle_bytes(low_table, x & 15) ^ shuffle_bytes(high_table, (u8v)((u16v)x >> 4));
}

INLINE u8v f0(u8v x) {
    return look_up(NIBBLE_TABLE(F0, 0), NIBBLE_TABLE(F0, 4), x);
}

INLINE u8v keyed_f1(u8v x, u8v key) {
    return look_up(NIBBLE_TABLE(F1, 0), NIBBLE_TABLE(F1, 4), x) ^ key;
}
