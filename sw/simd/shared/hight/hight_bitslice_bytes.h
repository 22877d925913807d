/* HIGHT's byte operations as circuits. A byte is eight slices, one for each bit, so a rotation only
 * renames. A key byte is eight `key_bit`s, each all zeros or all ones, which spread() widens.
 *
 * Needs:   slice, in_each_byte, swap_bits, key_bit and spread. XOR3, CARRY and BORROW are
 *          optional, all three or none.
 * Defines: mix_by_adding, mix_by_xor, whiten_pair and transpose_bits. */

#ifndef XOR3
#define XOR3(a, b, c) ((a) ^ (b) ^ (c))
/* In these forms a full adder shares a ^ b with its sum: five gates, two on the carry's path. */
#define CARRY(a, b, c) ((((a) ^ (b)) & (c)) | ((a) & (b)))
#define BORROW(a, b, c) ((~((a) ^ (b)) & (c)) | (~(a) & (b)))
#endif

/* Bit i of a + b or a - b; *carry goes on to the next bit. */
INLINE slice adder(slice a, slice b, slice *carry, int i, bool subtract) {
    if (i == 0) {
        *carry = subtract ? ~a & b : a & b;
        return a ^ b;
    }
    slice sum = (slice)XOR3(a, b, *carry);
    *carry = subtract ? (slice)BORROW(a, b, *carry) : (slice)CARRY(a, b, *carry);
    return sum;
}

INLINE slice sum_of_rotations(const slice x[8], int i, int a, int b, int c) {
    return (slice)XOR3(x[(i + 8 - a) % 8], x[(i + 8 - b) % 8], x[(i + 8 - c) % 8]);
}

/* y += F1(x) ^ key, or y -= that. */
INLINE void mix_by_adding(slice y[8], const slice x[8], const key_bit key[8], bool inverse) {
    slice in[8] = {x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]}, carry = {0};
    UNROLL for (int i = 0; i < 8; i++) {
        y[i] = adder(y[i], sum_of_rotations(in, i, 3, 4, 6) ^ spread(key[i]), &carry, i, inverse);
    }
}

/* y ^= F0(x) + key. */
INLINE void mix_by_xor(slice y[8], const slice x[8], const key_bit key[8]) {
    slice in[8] = {x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]}, carry = {0};
    UNROLL for (int i = 0; i < 8; i++) {
        y[i] ^= adder(sum_of_rotations(in, i, 1, 2, 7), spread(key[i]), &carry, i, false);
    }
}

/* Half of a whitening: a += the first key byte, or -=, and b ^= the second. */
INLINE void whiten_pair(slice a[8], slice b[8], const key_bit keys[16], bool inverse) {
    slice carry = {0};
    UNROLL for (int i = 0; i < 8; i++) {
        a[i] = adder(a[i], spread(keys[i]), &carry, i, inverse);
        b[i] ^= spread(keys[8 + i]);
    }
}

/* Turns the same byte slice of eight sets of blocks into that byte's bit slices, and back. */
INLINE void transpose_bits(slice x[8]) {
    UNROLL for (unsigned stage = 0; stage < 3; stage++) {
        unsigned d = 1u << stage;
        UNROLL for (unsigned i = 0; i < 8; i++) {
            if (!(i & d))
                swap_bits(&x[i], &x[i + d], d, in_each_byte(d == 1 ? 0x55 : d == 2 ? 0x33 : 0x0f));
        }
    }
}
