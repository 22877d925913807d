/* A `quad`: four LSH words of one message, in one vector or, if that is too short, in two.
 *
 * Needs:   WORD_BITS; an instruction set's vector.h; `order`, from lsh_order.h.
 * Defines: quad, load_quad, store_quad, add, eor, rotl, permute and rotate_and_permute. */

#if WORD_BITS / 2 == VECTOR_BYTES
#if WORD_BITS == 32
typedef u32v quad;
INLINE quad rotl(quad x, unsigned n) {
    return rotl32(x, n);
}
#else
typedef u64v quad;
INLINE quad rotl(quad x, unsigned n) {
    return rotl64(x, n);
}
#endif

INLINE quad load_quad(const void *bytes) {
    return (quad)load_vector(bytes);
}
INLINE void store_quad(void *bytes, quad x) {
    store_vector(bytes, (u8v)x);
}
INLINE quad add(quad a, quad b) {
    return a + b;
}
INLINE quad eor(quad a, quad b) {
    return a ^ b;
}

INLINE quad permute(quad x, order o) {
#if defined(__aarch64__) && !defined(__clang__)
    /* For anything but a rotation, GCC copies the vector and takes the two-register TBL. */
    if (o.from[1] != (o.from[0] + 1) % 4 || o.from[2] != (o.from[0] + 2) % 4) {
        quad words = {o.from[0], o.from[1], o.from[2], o.from[3]};
        return (quad)shuffle_bytes((u8v)x, (u8v)(words * 0x04040404 + 0x03020100));
    }
#endif
#ifdef __clang__
    return (quad){x[o.from[0]], x[o.from[1]], x[o.from[2]], x[o.from[3]]};
#else
    return __builtin_shuffle(x, (quad){o.from[0], o.from[1], o.from[2], o.from[3]});
#endif
}

/* Rotates word i left by bits[i], a multiple of 8, and then permutes. */
INLINE quad rotate_and_permute(quad x, const unsigned bits[4], order o) {
#if WORD_BITS == 32
    quad indices = {
        fetch_rotated32(o.from[0], bits[o.from[0]]), fetch_rotated32(o.from[1], bits[o.from[1]]),
        fetch_rotated32(o.from[2], bits[o.from[2]]), fetch_rotated32(o.from[3], bits[o.from[3]])};
    return (quad)shuffle_bytes((u8v)x, (u8v)indices);
#else
    if (o.from[0] < 2 && o.from[1] < 2) {
        quad indices = {fetch_rotated64(o.from[0], bits[o.from[0]]),
                        fetch_rotated64(o.from[1], bits[o.from[1]]),
                        fetch_rotated64(o.from[2] % 2, bits[o.from[2]]),
                        fetch_rotated64(o.from[3] % 2, bits[o.from[3]])};
        return (quad)shuffle_bytes((u8v)x, (u8v)indices);
    }
    quad indices = {fetch_rotated64(0, bits[0]), fetch_rotated64(1, bits[1]),
                    fetch_rotated64(0, bits[2]), fetch_rotated64(1, bits[3])};
    return permute((quad)shuffle_bytes((u8v)x, (u8v)indices), o);
#endif
}

#else
typedef struct {
    u64v low, high;
} quad;

INLINE quad load_quad(const void *bytes) {
    return (quad){(u64v)load_vector(bytes), (u64v)load_vector((const uint8_t *)bytes + 16)};
}

INLINE void store_quad(void *bytes, quad x) {
    store_vector(bytes, (u8v)x.low);
    store_vector((uint8_t *)bytes + 16, (u8v)x.high);
}

INLINE quad add(quad a, quad b) {
    return (quad){a.low + b.low, a.high + b.high};
}
INLINE quad eor(quad a, quad b) {
    return (quad){a.low ^ b.low, a.high ^ b.high};
}
INLINE quad rotl(quad x, unsigned n) {
    return (quad){rotl64(x.low, n), rotl64(x.high, n)};
}

INLINE u64v pick_pair(quad x, unsigned first, unsigned second) {
#ifdef __clang__
    return (u64v){(first < 2 ? x.low : x.high)[first % 2],
                  (second < 2 ? x.low : x.high)[second % 2]};
#else
    return __builtin_shuffle(x.low, x.high, (u64v){first, second});
#endif
}

INLINE quad permute(quad x, order o) {
    return (quad){pick_pair(x, o.from[0], o.from[1]), pick_pair(x, o.from[2], o.from[3])};
}

INLINE u64v rotate_pair(quad x, const unsigned bits[4], unsigned first, unsigned second) {
    if (first / 2 == second / 2) {
        u64v indices = {fetch_rotated64(first % 2, bits[first]),
                        fetch_rotated64(second % 2, bits[second])};
        return (u64v)shuffle_bytes((u8v)(first < 2 ? x.low : x.high), (u8v)indices);
    }
    u64v indices = {fetch_rotated64(0, bits[first]), fetch_rotated64(1, bits[second])};
    return (u64v)shuffle_bytes((u8v)pick_pair(x, first, second), (u8v)indices);
}

INLINE quad rotate_and_permute(quad x, const unsigned bits[4], order o) {
    return (quad){rotate_pair(x, bits, o.from[0], o.from[1]),
                  rotate_pair(x, bits, o.from[2], o.from[3])};
}
#endif
