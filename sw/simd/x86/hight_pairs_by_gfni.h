/* The pairs of hight_one_block.h, with GFNI. A vector's other bytes may hold anything.
 *
 * Needs:   vector.h, with USE_GFNI and 16-byte vectors. GATE is optional.
 * Defines: what gate.h and hight_by_gfni.h define, and SPLIT_F1, pair, exchanged and key_pair. */
#include "gate.h"
#include "hight_by_gfni.h"

/* A second F1 costs only one instruction here. */
#define SPLIT_F1

/* Bytes i and j of `bytes`. */
INLINE u8v pair(u8v bytes, uint8_t i, uint8_t j) {
    return shuffle_bytes(bytes, (u8v){i, 0, j});
}

INLINE u8v exchanged(u8v x) {
    return (u8v)_mm_shufflelo_epi16((native)x, 0xe1);
}

/* Bytes `at` and `at` + 2 of the schedule. Where it can, this loads a whole vector, since that can
 * be an operand. */
INLINE u8v key_pair(const uint8_t *schedule, int at, bool reversed) {
    u8v keys = at + VECTOR_BYTES <= HIGHT_SCHEDULE_BYTES
                   ? load_vector(schedule + at)
                   : (u8v)((u32v){(uint32_t)load_le(schedule + (at & ~1), 4)} >> 8 * (at & 1));
    return reversed ? exchanged(keys) : keys;
}
