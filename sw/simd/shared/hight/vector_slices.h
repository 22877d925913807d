/* Byte slices in vectors: slice i holds byte i of VECTOR_BYTES blocks.
 *
 * Needs:   an instruction set's vector.h.
 * Defines: slice, SLICE_BYTES, in_each_byte, swap_bits, load_slices and store_slices. */

typedef u8v slice;
enum { SLICE_BYTES = VECTOR_BYTES };

INLINE slice in_each_byte(unsigned byte) {
    return (slice){0} + (uint8_t)byte;
}

/* Exchanges the bits of *b under the mask with those `distance` higher in *a. */
INLINE void swap_bits(slice *a, slice *b, unsigned distance, slice mask) {
    slice difference = ((slice)((u64v)*a >> distance) ^ *b) & mask;
    *b ^= difference;
    *a ^= (slice)((u64v)difference << distance);
}

/* A byte's place is 3 bits of vector and 4 of position in its row, and each pass rotates those 7
 * bits left by one. Four passes turn blocks into slices, and three more turn them back. */
INLINE void zip_passes(slice x[8], int passes) {
    UNROLL for (int pass = 0; pass < 4; pass++) {
        slice old[8] = {x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]};
        UNROLL for (int i = 0; i < 4; i++) {
            if (pass < passes) {
                x[2 * i] = zip_low(old[i], old[i + 4], 1);
                x[2 * i + 1] = zip_high(old[i], old[i + 4], 1);
            }
        }
    }
}

INLINE void load_slices(slice x[8], const uint8_t *blocks) {
    UNROLL for (int i = 0; i < 8; i++) {
        x[i] = load_vector(blocks + i * VECTOR_BYTES);
    }
    zip_passes(x, 4);
}

INLINE void store_slices(uint8_t *blocks, slice x[8]) {
    zip_passes(x, 3);
    UNROLL for (int i = 0; i < 8; i++) {
        store_vector(blocks + i * VECTOR_BYTES, x[i]);
    }
}
