/* Byte slices in a general register of SLICE_BITS: slice i holds byte i of several blocks.
 *
 * Needs:   SLICE_BITS, which is 32 or 64. With HAS_SWAP_BITS, the including file brings its own
 *          swap_bits.
 * Defines: slice, SLICE_BYTES, in_each_byte, swap_bits, load_slices and store_slices. */
#include "../tuning.h"

#if SLICE_BITS == 32
typedef uint32_t slice;
#else
typedef uint64_t slice;
#endif

enum { SLICE_BYTES = SLICE_BITS / 8 };

INLINE slice in_each_byte(unsigned byte) {
    return (slice)-1 / 0xff * (byte & 0xff);
}

#ifndef HAS_SWAP_BITS
/* Exchanges the bits of *b under the mask with those `distance` higher in *a. */
INLINE void swap_bits(slice *a, slice *b, unsigned distance, slice mask) {
    slice difference = (*a >> distance ^ *b) & mask;
    *b ^= difference;
    *a ^= difference << distance;
}
#endif

/* Transposes each square of SLICE_BYTES words by as many bytes. */
INLINE void transpose_bytes(slice x[8]) {
    UNROLL for (unsigned stage = 0; stage < (SLICE_BITS == 32 ? 2 : 3); stage++) {
        unsigned d = 1u << stage;
        slice mask = (slice)(d == 1   ? 0x00ff00ff00ff00ff
                             : d == 2 ? 0x0000ffff0000ffff
                                      : 0xffffffff);
        UNROLL for (unsigned i = 0; i < 8; i++) {
            if (!(i & d))
                swap_bits(&x[i], &x[i + d], 8 * d, mask);
        }
    }
}

#ifndef __CUDACC__
/* With 32 bits, the blocks' first halves make one square and their second halves another. */
INLINE size_t slice_offset(size_t i) {
    return i % SLICE_BYTES * 8 + i / SLICE_BYTES * 4;
}

INLINE void load_slices(slice x[8], const uint8_t *blocks) {
    UNROLL for (size_t i = 0; i < 8; i++) {
        x[i] = (slice)load_le(blocks + slice_offset(i), SLICE_BYTES);
    }
    transpose_bytes(x);
}

INLINE void store_slices(uint8_t *blocks, slice x[8]) {
    transpose_bytes(x);
    UNROLL for (size_t i = 0; i < 8; i++) {
        store_le(blocks + slice_offset(i), x[i], SLICE_BYTES);
    }
}
#endif
