/* HIGHT's byte operations with GFNI: F0 and F1 are 8 by 8 bit matrices.
 *
 * Needs:   vector.h, with USE_GFNI.
 * Defines: what vector_slices.h defines, and KEYS_ARE_WORDS, repeat_in_words, add, subtract, f0 and
 *          keyed_f1. */
#include "../shared/hight/vector_slices.h"

#define KEYS_ARE_WORDS

/* Each byte of the schedule, four times over. Whole slices would take up to 8.5 KiB, which a short
 * call would spend more time in filling and wiping than in using. */
INLINE void repeat_in_words(uint32_t words[HIGHT_SCHEDULE_BYTES], const uint8_t *schedule) {
    const __m256i places = _mm256_setr_epi32(0, 0x01010101, 0x02020202, 0x03030303, 0x04040404,
                                             0x05050505, 0x06060606, 0x07070707);
    UNROLL for (int i = 0; i < HIGHT_SCHEDULE_BYTES; i += 8) {
        __m256i eight = _mm256_set1_epi64x((int64_t)load_le(schedule + i, 8));
        _mm256_storeu_si256((void *)(words + i), _mm256_shuffle_epi8(eight, places));
    }
    __asm__ volatile(""
                     :
                     : "r"(words)
                     : "memory"); /* or the rounds would extract them from registers */
}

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
INLINE slice keyed_f1(slice x, slice key) {
    return sum_of_rotations(x, 3, 4, 6) ^ key;
}
