/* The NEON vector operations.
 *
 * Needs:   nothing. TARGET is optional.
 * Defines: what vector_types.h defines, and shuffle_bytes, zip_low, zip_high, load_rows,
 *          high_nibbles, rotl32 and rotl64. */
#include <arm_neon.h>

#define VECTOR_BYTES 16
#include "../shared/vector_types.h"

INLINE u8v shuffle_bytes(u8v table, u8v indices) {
    return (u8v)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

/* Interleave the elements, of 1, 4 or 8 bytes, in the low or the high halves. */
INLINE u8v zip_low(u8v a, u8v b, unsigned size) {
    return size == 1   ? (u8v)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b)
           : size == 4 ? (u8v)vzip1q_u32((uint32x4_t)a, (uint32x4_t)b)
                       : (u8v)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
}

INLINE u8v zip_high(u8v a, u8v b, unsigned size) {
    return size == 1   ? (u8v)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b)
           : size == 4 ? (u8v)vzip2q_u32((uint32x4_t)a, (uint32x4_t)b)
                       : (u8v)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
}

INLINE u8v load_rows(const uint8_t *const sources[], size_t stride, size_t offset) {
    (void)stride;
    return load_vector(sources[0] + offset);
}

INLINE u8v high_nibbles(u8v x) {
    return x >> 4;
}

/* A shift, then a shift and accumulate. SRI would do as well, but its intrinsic needs a literal. */
INLINE u32v rotl32(u32v x, unsigned n) {
    if (n % 8 == 0)
        return n ? (u32v)shuffle_bytes((u8v)x, byte_rotation32(n)) : x;
    return (u32v)vaddq_u32((uint32x4_t)(x << n), (uint32x4_t)(x >> (32 - n)));
}

INLINE u64v rotl64(u64v x, unsigned n) {
    if (n % 8 == 0)
        return n ? (u64v)shuffle_bytes((u8v)x, byte_rotation64(n)) : x;
    return (u64v)vaddq_u64((uint64x2_t)(x << n), (uint64x2_t)(x >> (64 - n)));
}
