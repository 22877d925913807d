/* Words to and from bytes at any alignment, on hosts of either byte order. */
#ifndef GEMEL_BYTES_H
#define GEMEL_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __STDC_HOSTED__ || !defined(__GNUC__)
#include <string.h>
#else
#define memcpy __builtin_memcpy
#define memset __builtin_memset
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define KNOWN_LITTLE_ENDIAN 1
#else
#define KNOWN_LITTLE_ENDIAN 0
#endif

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NOT_INLINED __attribute__((noinline))
#else
#define ALWAYS_INLINE static inline
#define NOT_INLINED
#endif
#define NEVER_INLINE static NOT_INLINED

#ifdef GEMEL_SMALL
#define CACHE_ALIGNED
#else
#define CACHE_ALIGNED _Alignas(64)
#endif

/* Both take a size of 1 to 8 bytes. */
static inline uint64_t load_le(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    if (KNOWN_LITTLE_ENDIAN && size == 8) {
        memcpy(&value, bytes, 8);
    } else if (KNOWN_LITTLE_ENDIAN && size == 4) {
        uint32_t half;
        memcpy(&half, bytes, 4);
        value = half;
    } else {
        while (size--)
            value = value << 8 | bytes[size];
    }
    return value;
}

static inline void store_le(uint8_t *bytes, uint64_t value, size_t size) {
    if (KNOWN_LITTLE_ENDIAN && size == 8) {
        memcpy(bytes, &value, 8);
    } else if (KNOWN_LITTLE_ENDIAN && size == 4) {
        uint32_t half = (uint32_t)value;
        memcpy(bytes, &half, 4);
    } else {
        for (size_t i = 0; i < size; i++, value >>= 8)
            bytes[i] = (uint8_t)value;
    }
}

static inline uint64_t reverse_bytes(uint64_t x) {
    x = (x & 0x00ff00ff00ff00ff) << 8 | (x >> 8 & 0x00ff00ff00ff00ff);
    x = (x & 0x0000ffff0000ffff) << 16 | (x >> 16 & 0x0000ffff0000ffff);
    return x << 32 | x >> 32;
}

static inline uint64_t load_be64(const uint8_t *bytes) {
    return reverse_bytes(load_le(bytes, 8));
}

static inline void store_be64(uint8_t *bytes, uint64_t value) {
    store_le(bytes, reverse_bytes(value), 8);
}

/* `out` may be `a` or `b`. Loading a whole piece before storing it lets the compiler use vectors
 * without proving that. */
ALWAYS_INLINE void xor_bytes(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t length) {
    size_t i = 0;
#ifndef GEMEL_SMALL
    for (; length - i >= 32; i += 32) {
        uint64_t w = load_le(a + i, 8) ^ load_le(b + i, 8);
        uint64_t x = load_le(a + i + 8, 8) ^ load_le(b + i + 8, 8);
        uint64_t y = load_le(a + i + 16, 8) ^ load_le(b + i + 16, 8);
        uint64_t z = load_le(a + i + 24, 8) ^ load_le(b + i + 24, 8);
        store_le(out + i, w, 8);
        store_le(out + i + 8, x, 8);
        store_le(out + i + 16, y, 8);
        store_le(out + i + 24, z, 8);
    }
    for (; length - i >= 8; i += 8)
        store_le(out + i, load_le(a + i, 8) ^ load_le(b + i, 8), 8);
#endif
    for (; i < length; i++)
        out[i] = a[i] ^ b[i];
}

static inline void wipe(void *secret, size_t length) {
#if defined(__GNUC__)
    memset(secret, 0, length);
    __asm__ volatile("" : : "r"(secret) : "memory");
#else
    for (volatile uint8_t *byte = (uint8_t *)secret; length; length--)
        *byte++ = 0;
#endif
}

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

#endif
