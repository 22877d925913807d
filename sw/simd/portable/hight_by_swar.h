/* HIGHT's byte operations on all the bytes of a general register. Each byte's top bit is its guard:
 * it is left out of the sum and XORed in, so no carry crosses.
 *
 * Needs:   SLICE_BITS.
 * Defines: what scalar_slices.h defines, and add, subtract, f0, f1_key and keyed_f1. */
#include "../shared/hight/scalar_slices.h"

INLINE slice add(slice a, slice b) {
    slice top = in_each_byte(0x80);
    return ((a & ~top) + (b & ~top)) ^ ((a ^ b) & top);
}

INLINE slice subtract(slice a, slice b) {
    slice top = in_each_byte(0x80);
    return ((a | top) - (b & ~top)) ^ (~(a ^ b) & top);
}

INLINE slice rotl(slice x, unsigned n) {
    return x << n | x >> (SLICE_BITS - n);
}

/* Rotating the whole word leaves n bits of each byte in the byte above. The strays of all three
 * rotations are gathered and moved back together. */
INLINE slice sum_of_rotations(slice x, unsigned a, unsigned b, unsigned c) {
    slice ra = rotl(x, a), rb = rotl(x, b), rc = rotl(x, c);
    slice strays = (ra & in_each_byte((1u << a) - 1)) ^ (rb & in_each_byte((1u << b) - 1)) ^
                   (rc & in_each_byte((1u << c) - 1));
    return ra ^ rb ^ rc ^ strays ^ rotl(strays, SLICE_BITS - 8);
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
