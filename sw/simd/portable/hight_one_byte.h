/* A slice of one block, for hight_byteslice.h. The including file adds F0 and F1.
 *
 * Needs:   nothing.
 * Defines: slice, SLICE_BYTES, KEYS_ARE_SLICES, add, subtract, load_slices and store_slices. */
#include "../shared/tuning.h"

typedef uint8_t slice;
enum { SLICE_BYTES = 1 };
#define KEYS_ARE_SLICES

INLINE slice add(slice a, slice b) {
    return (slice)(a + b);
}
INLINE slice subtract(slice a, slice b) {
    return (slice)(a - b);
}

INLINE void load_slices(slice x[8], const uint8_t *block) {
    UNROLL for (int i = 0; i < 8; i++) {
        x[i] = block[i];
    }
}

INLINE void store_slices(uint8_t *block, slice x[8]) {
    UNROLL for (int i = 0; i < 8; i++) {
        block[i] = x[i];
    }
}
