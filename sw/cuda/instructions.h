/* The GPU's LOP3 and PRMT instructions and its aligned accesses, and their meaning for the host. */
#include <assert.h>

#include "../simd/shared/tuning.h"

#ifdef __CUDACC__
/* Left to itself, the compiler does not find the best way to cut the adders into LOP3s. */
template <int table> INLINE uint32_t lop3(uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(table & 0xff));
    return result;
}
#define TERNARY(a, b, c, table) lop3<(table)>(a, b, c)
#define permute_bytes __byte_perm
#define ROLLED _Pragma("unroll 1")

INLINE uint64_t load_aligned(const uint8_t *bytes) {
    return *(const uint64_t *)bytes;
}
INLINE void store_aligned(uint8_t *bytes, uint64_t value) {
    *(uint64_t *)bytes = value;
}
INLINE void load_aligned_pair(uint64_t pair[2], const uint8_t *bytes) {
    ulonglong2 loaded = *(const ulonglong2 *)bytes;
    pair[0] = loaded.x, pair[1] = loaded.y;
}
#else
#define ROLLED

INLINE uint64_t load_aligned(const uint8_t *bytes) {
    assert((uintptr_t)bytes % 8 == 0);
    return load_le(bytes, 8);
}
INLINE void store_aligned(uint8_t *bytes, uint64_t value) {
    assert((uintptr_t)bytes % 8 == 0);
    store_le(bytes, value, 8);
}
INLINE void load_aligned_pair(uint64_t pair[2], const uint8_t *bytes) {
    assert((uintptr_t)bytes % 16 == 0);
    pair[0] = load_le(bytes, 8), pair[1] = load_le(bytes + 8, 8);
}

INLINE uint32_t lop3(uint32_t a, uint32_t b, uint32_t c, int table) {
    uint32_t result = 0;
    UNROLL for (int row = 0; row < 8; row++) {
        if (table & 1 << row)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    }
    return result;
}
#define TERNARY lop3

INLINE uint32_t permute_bytes(uint32_t low, uint32_t high, unsigned selectors) {
    uint32_t result = 0;
    UNROLL for (int i = 0; i < 4; i++) {
        unsigned byte = selectors >> 4 * i & 7;
        result |= ((byte < 4 ? low : high) >> byte % 4 * 8 & 0xff) << 8 * i;
    }
    return result;
}
#endif

/* The last argument is the truth table: the same expression of the columns A, B and C. */
enum { A = 0xf0, B = 0xcc, C = 0xaa };

/* For scalar_slices.h: two instructions for whole bytes, and four otherwise. */
#define HAS_SWAP_BITS
INLINE void swap_bits(uint32_t *a, uint32_t *b, unsigned distance, uint32_t mask) {
    uint32_t old_a = *a, old_b = *b;
    if (distance >= 8) {
        *a = permute_bytes(old_a, old_b, distance == 8 ? 0x6240 : 0x5410);
        *b = permute_bytes(old_a, old_b, distance == 8 ? 0x7351 : 0x7632);
    } else {
        *a = TERNARY(old_a, mask, old_b << distance, (A & B) | (C & ~B));
        *b = TERNARY(old_a >> distance, mask, old_b, (A & B) | (C & ~B));
    }
}
