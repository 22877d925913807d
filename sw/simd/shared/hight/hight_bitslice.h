/* HIGHT, bit-sliced. The 64 slices outnumber any CPU's registers, so they stay in memory, and a
 * round is a short loop body.
 *
 * Needs:   ENCRYPT and DECRYPT, which are names; a `slice`, from scalar_slices.h or
 *          vector_slices.h.
 * Defines: the kernels ENCRYPT and DECRYPT. */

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

#include "hight_bitslice_rounds.h"

enum { SET_BYTES = 8 * SLICE_BYTES };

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

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
    key_bit keys[8 * HIGHT_SCHEDULE_BYTES];
    for (int i = 0; i < HIGHT_SCHEDULE_BYTES; i++)
        expand_key(keys + 8 * i, schedule[i]);
    for (; count; count--) {
        slice x[8][8], bytes[8];
        for (unsigned set = 0; set < 8; set++, in += SET_BYTES) {
            load_slices(bytes, in);
            put_set(x, set, bytes, inverse);
        }
        cipher(x, keys, inverse);
        for (unsigned set = 0; set < 8; set++, out += SET_BYTES) {
            get_set(x, set, bytes, inverse);
            store_slices(out, bytes);
        }
    }
}

KERNEL void ENCRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, false);
}

KERNEL void DECRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, true);
}
