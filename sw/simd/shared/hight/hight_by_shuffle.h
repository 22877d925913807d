/* HIGHT's byte operations with byte shuffles.
 *
 * Needs:   an instruction set's vector.h.
 * Defines: what vector_slices.h defines, and add, subtract, f0, f1_key and keyed_f1. */
#include "hight_nibbles.h"
#include "vector_slices.h"

INLINE slice add(slice a, slice b) {
    return a + b;
}
INLINE slice subtract(slice a, slice b) {
    return a - b;
}

INLINE slice f0(slice x) {
    return shuffle_bytes(NIBBLE_TABLE(F0, 0), x & 15) ^
           shuffle_bytes(NIBBLE_TABLE(F0, 4), high_nibbles(x));
}

/* The subkey that follows F1 goes into the table of the low nibble, which saves its XOR. */
INLINE slice f1_key(slice subkey) {
    return NIBBLE_TABLE(F1, 0) ^ subkey;
}

INLINE slice keyed_f1(slice x, slice key) {
    return shuffle_bytes(key, x & 15) ^ shuffle_bytes(NIBBLE_TABLE(F1, 4), high_nibbles(x));
}
