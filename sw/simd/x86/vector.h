/* The x86 vector operations.
 *
 * Needs:   TARGET and VECTOR_BYTES; USE_AVX512 for rotations and three-input logic; USE_GFNI for
 *          those instructions.
 * Defines: what vector_types.h defines, and shuffle_bytes, zip_low, zip_high, load_rows,
 *          high_nibbles, rotl32 and rotl64; for x86 code alone, native, MM, load_row and
 *          TERNARY. */
#if defined(GEMEL_SIMDE) && (defined(USE_AVX512) || defined(USE_GFNI))
#undef TARGET
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>
#elif VECTOR_BYTES == 16 && !defined(USE_AVX512) && !defined(USE_GFNI)
#include <tmmintrin.h>
#else
#include <immintrin.h>
#endif

#include "../shared/vector_types.h"

#if VECTOR_BYTES == 16
typedef __m128i native;
#define MM(operation) _mm_##operation
#elif VECTOR_BYTES == 32
typedef __m256i native;
#define MM(operation) _mm256_##operation
#else
typedef __m512i native;
#define MM(operation) _mm512_##operation
#endif

INLINE u8v shuffle_bytes(u8v table, u8v indices) {
    return (u8v)MM(shuffle_epi8)((native)table, (native)indices);
}

/* Interleave the elements, of 1, 4 or 8 bytes, in the low or the high half of each row. */
INLINE u8v zip_low(u8v a, u8v b, unsigned size) {
    return (u8v)(size == 1   ? MM(unpacklo_epi8)((native)a, (native)b)
                 : size == 4 ? MM(unpacklo_epi32)((native)a, (native)b)
                             : MM(unpacklo_epi64)((native)a, (native)b));
}

INLINE u8v zip_high(u8v a, u8v b, unsigned size) {
    return (u8v)(size == 1   ? MM(unpackhi_epi8)((native)a, (native)b)
                 : size == 4 ? MM(unpackhi_epi32)((native)a, (native)b)
                             : MM(unpackhi_epi64)((native)a, (native)b));
}

INLINE __m128i load_row(const uint8_t *bytes) {
    __m128i row;
    memcpy(&row, bytes, sizeof row);
    return row;
}

/* Row i comes from sources[i * stride] + offset. Inserting from memory needs no shuffle unit. */
INLINE u8v load_rows(const uint8_t *const sources[], size_t stride, size_t offset) {
    __m128i first = load_row(sources[0] + offset);
#if VECTOR_BYTES == 16
    (void)stride;
    return (u8v)first;
#elif VECTOR_BYTES == 32
    return (u8v)_mm256_set_m128i(load_row(sources[stride] + offset), first);
#else
    __m256i low = _mm256_set_m128i(load_row(sources[stride] + offset), first);
    __m256i high = _mm256_set_m128i(load_row(sources[3 * stride] + offset),
                                    load_row(sources[2 * stride] + offset));
    return (u8v)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
#endif
}

INLINE u8v high_nibbles(u8v x) {
    return (u8v)((u16v)x >> 4) & 15;
}

#ifdef USE_AVX512
/* The last argument is the truth table: the same expression of the columns A, B and C. */
enum { A = 0xf0, B = 0xcc, C = 0xaa };
#define TERNARY(a, b, c, table)                                                                    \
    MM(ternarylogic_epi64)((native)(a), (native)(b), (native)(c), (table) & 0xff)

INLINE u32v rotl32(u32v x, unsigned n) {
    return n ? x << n | x >> (32 - n) : x;
}
INLINE u64v rotl64(u64v x, unsigned n) {
    return n ? x << n | x >> (64 - n) : x;
}
#else
INLINE u32v rotl32(u32v x, unsigned n) {
    if (n % 8 == 0)
        return n ? (u32v)shuffle_bytes((u8v)x, byte_rotation32(n)) : x;
    return (n == 1 ? x + x : x << n) | x >> (32 - n);
}

INLINE u64v rotl64(u64v x, unsigned n) {
    if (n % 8 == 0)
        return n ? (u64v)shuffle_bytes((u8v)x, byte_rotation64(n)) : x;
    return (n == 1 ? x + x : x << n) | x >> (64 - n);
}
#endif
