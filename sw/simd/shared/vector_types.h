/* Vectors of VECTOR_BYTES bytes, in the vector extension of GCC and Clang: operators work on each
 * element, and a cast keeps the bits. An instruction set's vector.h adds what has no operator.
 *
 * Needs:   VECTOR_BYTES, which is 16, 32 or 64.
 * Defines: u8v to u64v, IN_EACH_ROW, load_vector, store_vector, and the shuffle indices that
 *          rotate words by whole bytes. */
#include "tuning.h"

typedef uint8_t u8v __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t u16v __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t u32v __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t u64v __attribute__((vector_size(VECTOR_BYTES)));

/* Byte shuffles and zips stay within rows of 16 bytes. */
#if VECTOR_BYTES == 16
#define IN_EACH_ROW(...) __VA_ARGS__
#elif VECTOR_BYTES == 32
#define IN_EACH_ROW(...) __VA_ARGS__, __VA_ARGS__
#else
#define IN_EACH_ROW(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#endif

INLINE u8v load_vector(const void *bytes) {
    u8v v;
    memcpy(&v, bytes, sizeof v);
    return v;
}

INLINE void store_vector(void *bytes, u8v v) {
    memcpy(bytes, &v, sizeof v);
}

/* Byte-shuffle indices that fetch word `from` of a row, rotated left by a multiple of 8 bits. */
INLINE uint32_t fetch_rotated32(unsigned from, unsigned bits) {
    const uint32_t in_order = 0x03020100;
    return (in_order << bits | in_order >> (32 - bits) % 32) + 0x04040404 * from;
}

INLINE uint64_t fetch_rotated64(unsigned from, unsigned bits) {
    const uint64_t in_order = 0x0706050403020100;
    return (in_order << bits | in_order >> (64 - bits) % 64) + UINT64_C(0x0808080808080808) * from;
}

INLINE u8v byte_rotation32(unsigned bits) {
    return (u8v)(u32v){IN_EACH_ROW(fetch_rotated32(0, bits), fetch_rotated32(1, bits),
                                   fetch_rotated32(2, bits), fetch_rotated32(3, bits))};
}

INLINE u8v byte_rotation64(unsigned bits) {
    return (u8v)(u64v){IN_EACH_ROW(fetch_rotated64(0, bits), fetch_rotated64(1, bits))};
}
