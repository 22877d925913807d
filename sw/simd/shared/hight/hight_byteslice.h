/* HIGHT, byte-sliced.
 *
 * Needs:   ENCRYPT and DECRYPT, which are names; a `slice` and its byte operations, from a
 *          hight_by_*.h. WAYS is optional. So is KEYS_ARE_SLICES, for slices of one byte, or else
 *          KEYS_ARE_WORDS, where broadcasting 32 bits is a plain load and f1_key changes nothing.
 * Defines: the kernels ENCRYPT and DECRYPT. */
#ifdef KEYS_ARE_WORDS
#define KEY uint32_t
#define SPREAD(key) (slice)((u32v){0} + (key))
#endif
#include "hight_byteslice_rounds.h"

INLINE void run(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count,
                bool inverse) {
#if defined(KEYS_ARE_SLICES)
    const slice *keys = schedule;
#elif defined(KEYS_ARE_WORDS)
    CACHE_ALIGNED uint32_t keys[HIGHT_SCHEDULE_BYTES];
    repeat_in_words(keys, schedule);
#else
    slice keys[HIGHT_SCHEDULE_BYTES];
    for (int i = 0; i < HIGHT_SCHEDULE_BYTES; i += 2) {
        slice even = in_each_byte(schedule[i]);
        keys[i] = i < HIGHT_WHITENING_KEYS ? even : f1_key(even);
        keys[i + 1] = in_each_byte(schedule[i + 1]);
    }
#endif
    for (; count; count--, in += WAYS * 8 * SLICE_BYTES, out += WAYS * 8 * SLICE_BYTES) {
        slice x[WAYS][8];
        UNROLL for (int way = 0; way < WAYS; way++) {
            load_slices(x[way], in + way * 8 * SLICE_BYTES);
        }
        cipher(x, keys, inverse);
        UNROLL for (int way = 0; way < WAYS; way++) {
            store_slices(out + way * 8 * SLICE_BYTES, x[way]);
        }
    }
}

KERNEL void ENCRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, false);
}

KERNEL void DECRYPT(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count) {
    run(schedule, in, out, count, true);
}
