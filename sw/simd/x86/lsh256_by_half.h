/* LSH-256 on one message, with the X words in one 256-bit register and the Y words in another.
 *
 * One message is bound by latency, and sigma has to move a group of words down a row, which is the
 * slowest shuffle there is. P puts the upper groups in the low rows, so that the group to move is
 * one of Y, which is ready first; and P follows sigma's shuffle of the Y words from step to step,
 * so that they need no other.
 *
 * Needs:   NAME, WORD_BITS of 32, ORDER_0 and ORDER_1; vector.h with 32-byte vectors.
 * Defines: the kernel NAME. */
#include "../shared/lsh/lsh_order.h"

/* Mix's results, which sigma has not yet put in their rows. */
struct mixed {
    u32v x, y;
};

INLINE u32v low_rows(u32v a, u32v b) {
    return (u32v)_mm256_inserti128_si256((native)a, _mm256_castsi256_si128((native)b), 1);
}

INLINE u32v high_rows(u32v a, u32v b) {
    return (u32v)_mm256_permute2x128_si256((native)a, (native)b, 0x31);
}

INLINE u32v low_and_high_row(u32v a, u32v b) {
    return (u32v)_mm256_blend_epi32((native)a, (native)b, 0xf0);
}

INLINE u32v permute(u32v v, order low, order high) {
    /* Left to itself, GCC takes VPERMD for rows that differ, which is slow on AMD. */
    if (low.from[0] != high.from[0] || low.from[1] != high.from[1] || low.from[2] != high.from[2]) {
        u32v words = {low.from[0],  low.from[1],  low.from[2],  low.from[3],
                      high.from[0], high.from[1], high.from[2], high.from[3]};
        return (u32v)shuffle_bytes((u8v)v, (u8v)(words * 0x04040404 + 0x03020100));
    }
#ifdef __clang__
    return (u32v){v[low.from[0]],      v[low.from[1]],      v[low.from[2]],
                  v[low.from[3]],      v[4 + high.from[0]], v[4 + high.from[1]],
                  v[4 + high.from[2]], v[4 + high.from[3]]};
#else
    return __builtin_shuffle(v, (u32v){low.from[0], low.from[1], low.from[2], low.from[3],
                                       4 + high.from[0], 4 + high.from[1], 4 + high.from[2],
                                       4 + high.from[3]});
#endif
}

INLINE u32v reorder(u32v v, const uint8_t *table, int before, int after) {
    return permute(v, derive(table, 1, before, after), derive(table, 0, before, after));
}

/* P on eight words. Loading the rows one by one exchanges them for free. */
INLINE u32v load_permuted(const uint8_t *words) {
    u32v v = (u32v)_mm256_set_m128i(load_row(words), load_row(words + 16));
    return permute(v, into_order(1), into_order(0));
}

INLINE void store_unpermuted(uint8_t *words, u32v v) {
    v = permute(v, out_of_order(1), out_of_order(0));
    store_vector(words, (u8v)_mm256_permute4x64_epi64((native)v, 0x4e));
}

INLINE u32v rotl_xor(u32v v, unsigned n, u32v other) {
#ifdef USE_AVX512
    return (u32v)TERNARY(v << n, v >> (32 - n), other, (A | B) ^ C);
#else
    return rotl32(v, n) ^ other;
#endif
}

/* The rotations by beta and gamma as one, so that Y does not wait for the first. */
INLINE u32v rotate_by_beta_and_gamma(u32v v, int j) {
    u32v n = {gamma_of(j, 1, 0), gamma_of(j, 1, 1), gamma_of(j, 1, 2), gamma_of(j, 1, 3),
              gamma_of(j, 0, 0), gamma_of(j, 0, 1), gamma_of(j, 0, 2), gamma_of(j, 0, 3)};
    n = (n + betas[j]) % 32;
    return v << n | v >> (32 - n);
}

/* The rest of sigma, and message addition. Each row of Y is merged with the other row of the
 * message, so the slow shuffle waits only for Y, and the XOR does the merging. */
INLINE void add_message(u32v *x, u32v *y, struct mixed t, u32v mx, u32v my) {
    *y = high_rows(t.y, my) ^ low_and_high_row(my, t.x);
    *x = low_rows(t.y, t.x) ^ mx;
}

/* j is the step number modulo 2. */
INLINE struct mixed step(struct mixed t, u32v mx, u32v my, const scalar sc[8], int j) {
    u32v x, y;
    add_message(&x, &y, t, reorder(mx, NULL, 0, j), reorder(my, NULL, 0, j));
    x = rotl_xor(x + y, alphas[j], (u32v)load_vector(sc));
    y += x;
    t.y = rotate_by_beta_and_gamma(y, j);
    /* Shuffled first, X's shifts come a cycle after Y's and do not compete with them. */
    order low = derive(sigma, 0, j, j + 1), high = derive(sigma, 2, j, j + 1);
    t.x = permute(x, low, high) + rotl32(permute(y, low, high), betas[j]);
    return t;
}

/* Replaces M[j - 2] by M[j]. The message stays in the order of step 0. */
INLINE void expand(u32v older[2], const u32v newer[2]) {
    older[0] = newer[0] + reorder(older[0], tau, 0, 0);
    older[1] = newer[1] + reorder(older[1], tau, 0, 0);
}

KERNEL void NAME(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    /* The chaining value is t plus `owed`: a block's last XOR joins the next block's first. */
    struct mixed t = {{0}, {0}};
    u32v owed[2] = {load_permuted(cv), load_permuted(cv + 32)};
    for (const uint8_t *block = blocks[0]; count; count--, block += BLOCK_BYTES) {
        u32v even[2] = {load_permuted(block), load_permuted(block + 32)};
        u32v odd[2] = {load_permuted(block + 64), load_permuted(block + 96)};
        owed[0] ^= even[0];
        owed[1] ^= even[1];
        for (int j = 0; j < STEPS; j += 2) {
            t = step(t, owed[0], owed[1], step_constants[j], 0);
            expand(even, odd);
            t = step(t, odd[0], odd[1], step_constants[j + 1], 1);
            expand(odd, even);
            owed[0] = even[0];
            owed[1] = even[1];
        }
    }
    u32v x, y;
    add_message(&x, &y, t, owed[0], owed[1]);
    store_unpermuted(cv, x);
    store_unpermuted(cv + 32, y);
}
