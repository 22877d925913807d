/* Defines the bit-sliced kernels ENCRYPT and DECRYPT: one block for each bit of a slice. The 64
 * slices outnumber any CPU's registers, so they stay in memory, and a round is a short loop body in
 * which X[i] is x[(i - round) mod 8]. */

#ifdef VECTOR_BYTES
/* Broadcasting 32 bits from memory is a plain load. */
typedef uint32_t key_bit;
INLINE slice spread(key_bit bit) {
    return (slice)((u32v){0} + bit);
}
#else
typedef slice key_bit;
INLINE slice spread(key_bit bit) {
    return bit;
}
#endif

#include "hight_bitslice_bytes.h"

#define X(i, round) x[((unsigned)(i) - (round)) % 8]
enum { LAST = HIGHT_ROUNDS - 1, SET_BYTES = 8 * SLICE_BYTES };

INLINE void expand_key(key_bit bits[8], unsigned byte) {
#ifdef VECTOR_BYTES
    typedef uint32_t four __attribute__((vector_size(16)));
    four all = (four){0} + byte, low = {1, 2, 4, 8}, high = low << 4;
    low = (four)((all & low) == low);
    high = (four)((all & high) == high);
    memcpy(bits, &low, sizeof low);
    memcpy(bits + 4, &high, sizeof high);
#else
    UNROLL for (int i = 0; i < 8; i++) {
        bits[i] = 0 - (key_bit)(byte >> i & 1);
    }
#endif
}

INLINE void transpose_all_bits(slice x[8][8]) {
    for (int i = 0; i < 8; i++)
        transpose_bits(x[i]);
}

INLINE void load(slice x[8][8], unsigned round, const uint8_t *blocks) {
    for (int set = 0; set < 8; set++) {
        slice bytes[8];
        load_slices(bytes, blocks + set * SET_BYTES);
        UNROLL for (int i = 0; i < 8; i++) {
            X(i, round)[set] = bytes[i];
        }
    }
    transpose_all_bits(x);
}

INLINE void store(uint8_t *blocks, slice x[8][8], unsigned round) {
    transpose_all_bits(x);
    for (int set = 0; set < 8; set++) {
        slice bytes[8];
        UNROLL for (int i = 0; i < 8; i++) {
            bytes[i] = X(i, round)[set];
        }
        store_slices(blocks + set * SET_BYTES, bytes);
    }
}

INLINE void whiten(slice x[8][8], unsigned round, const key_bit wk[32], bool inverse) {
    for (int i = 0; i < 8; i += 4)
        whiten_pair(X(i, round), X(i + 2, round), wk + 4 * i, inverse);
}

INLINE void hight_round(slice x[8][8], unsigned round, const key_bit sk[32], bool inverse) {
    mix_by_adding(X(1, round), X(0, round), sk, inverse);
    mix_by_xor(X(3, round), X(2, round), sk + 8);
    mix_by_adding(X(5, round), X(4, round), sk + 16, inverse);
    mix_by_xor(X(7, round), X(6, round), sk + 24);
}

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
    key_bit keys[8 * HIGHT_SCHEDULE_BYTES];
    for (int i = 0; i < HIGHT_SCHEDULE_BYTES; i++)
        expand_key(keys + 8 * i, schedule[i]);
    unsigned first = inverse ? LAST : 0, last = LAST - first;
    for (; count; count--, in += 8 * SET_BYTES, out += 8 * SET_BYTES) {
        slice x[8][8];
        load(x, first, in);
        whiten(x, first, keys + (inverse ? 32 : 0), inverse);
        for (unsigned done = 0; done < HIGHT_ROUNDS; done++) {
            unsigned round = inverse ? LAST - done : done;
            hight_round(x, round, keys + 8 * (HIGHT_WHITENING_KEYS + 4 * round), inverse);
        }
        whiten(x, last, keys + (inverse ? 0 : 32), inverse);
        store(out, x, last);
    }
}

KERNEL void ENCRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, false);
}

KERNEL void DECRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, true);
}
