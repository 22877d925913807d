/* HIGHT's byte operations with GFNI: F0 and F1 are 8 by 8 bit matrices.
 *
 * Needs:   vector.h, with USE_GFNI.
 * Defines: what vector_slices.h defines, and add, subtract, f0, f1_key and keyed_f1. */
#include "../shared/hight/vector_slices.h"

INLINE slice add(slice a, slice b) {
    return a + b;
}
INLINE slice subtract(slice a, slice b) {
    return a - b;
}

/* Byte 7 - i of a matrix selects the inputs of output bit i, so rotating the identity's bytes
 * rotates the result. */
INLINE uint64_t rotation_matrix(unsigned n) {
    const uint64_t identity = 0x0102040810204080;
    return identity >> 8 * n | identity << (64 - 8 * n);
}

INLINE slice sum_of_rotations(slice x, unsigned a, unsigned b, unsigned c) {
    u64v matrix = (u64v){0} + (rotation_matrix(a) ^ rotation_matrix(b) ^ rotation_matrix(c));
    return (slice)MM(gf2p8affine_epi64_epi8)((native)x, (native)matrix, 0);
}

INLINE slice f0(slice x) {
    return sum_of_rotations(x, 1, 2, 7);
}
INLINE slice f1_key(slice subkey) {
    return subkey;
}
INLINE slice keyed_f1(slice x, slice key) {
    return sum_of_rotations(x, 3, 4, 6) ^ key;
}
