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

/* Four bytes of the schedule. */
INLINE void expand_keys(key_bit bits[32], uint32_t four) {
#ifdef VECTOR_BYTES
    typedef int32_t signed_words __attribute__((vector_size(VECTOR_BYTES)));
    enum { WORDS = VECTOR_BYTES / 4 };
    UNROLL for (unsigned first = 0; first < 32; first += WORDS) {
        u32v to_top = {0};
        UNROLL for (unsigned i = 0; i < WORDS; i++) {
            to_top[i] = 31 - (first + i);
        }
        store_vector(bits + first, (u8v)((signed_words)(((u32v){0} + four) << to_top) >> 31));
    }
#else
    UNROLL for (int i = 0; i < 32; i++) {
        bits[i] = 0 - (key_bit)(four >> i & 1);
    }
#endif
}

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
    CACHE_ALIGNED key_bit keys[8 * HIGHT_SCHEDULE_BYTES];
    for (int i = 0; i < HIGHT_SCHEDULE_BYTES; i += 4)
        expand_keys(keys + 8 * i, (uint32_t)load_le(schedule + i, 4));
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
