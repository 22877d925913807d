/* LSH on one message, with each group of four words in a `quad` and a P that changes every step.
 *
 * The orders are chosen so that most of sigma's moves need no shuffle. The message pays for that,
 * by a shuffle into each step's order, but nothing waits for it: it is expanded some steps ahead,
 * across the ends of blocks, in registers of twice the width, and reaches the steps through memory.
 *
 * Needs:   NAME, WORD_BITS and ORDERS; vector.h, with USE_AVX512, KEEP_SOURCE_ORDER and vectors of
 *          four words. GATE is optional, and tunes the kernel for Zen 5.
 * Defines: the kernel NAME. */
#include "../shared/lsh/lsh_order.h"
#include "../shared/lsh/quad.h"
#include "gate.h"

/* The orders and the rotations repeat after PERIOD steps. The last steps of a block, which expand
 * the next block's message, are outside that loop. */
enum {
    AHEAD = 4,
    PHASES = sizeof((uint32_t[]){ORDERS}) / sizeof(uint32_t),
    PERIOD = PHASES % 2 ? 2 * PHASES : PHASES,
    LOOPED = (STEPS - AHEAD) / PERIOD * PERIOD,
    SLOTS = PERIOD + (STEPS - AHEAD - LOOPED)
};

/* Where step j finds its message. Those that the loop expands take turns in a ring, which leaves
 * less for a keyed call to scrub. */
INLINE int slot_for(int j) {
    return j < LOOPED + AHEAD ? j % PERIOD : PERIOD + j - (LOOPED + AHEAD);
}

/* A group of X words, and then the group of Y words that it is mixed with. */
typedef scalar two_quads __attribute__((vector_size(2 * VECTOR_BYTES)));

union sub_message {
    two_quads pairs[2];
    quad quads[2][2];
};

#if WORD_BITS == 32
INLINE two_quads join(quad x, quad y) {
    return (two_quads)_mm256_set_m128i((native)y, (native)x);
}

INLINE quad rotl_each(quad x, quad bits) {
    return (quad)_mm_rolv_epi32((native)x, (native)bits);
}

INLINE quad permute_state(quad x, order o) {
    return permute(x, o);
}
#else
INLINE two_quads join(quad x, quad y) {
    return (two_quads)_mm512_inserti64x4(_mm512_castsi256_si512((native)x), (native)y, 1);
}

INLINE quad rotl_each(quad x, quad bits) {
    return (quad)_mm256_rolv_epi64((native)x, (native)bits);
}

/* GCC takes VPERMQ for everything, and on AMD that is the slowest way to do these. */
INLINE quad permute_state(quad x, order o) {
    switch (o.from[0] << 12 | o.from[1] << 8 | o.from[2] << 4 | o.from[3]) {
    case 0x1032:
        return (quad)_mm256_shuffle_epi32((native)x, 0x4e);
    case 0x1023:
        return (quad)_mm256_permute_pd((__m256d)x, 9);
    case 0x0132:
        return (quad)_mm256_permute_pd((__m256d)x, 6);
    case 0x2301:
        return (quad)_mm256_permute2x128_si256((native)x, (native)x, 1);
    default:
        return permute(x, o);
    }
}
#endif

INLINE two_quads permute_both(two_quads v, order o) {
    unsigned a = o.from[0], b = o.from[1], c = o.from[2], d = o.from[3];
#ifdef __clang__
    return (two_quads){v[a], v[b], v[c], v[d], v[4 + a], v[4 + b], v[4 + c], v[4 + d]};
#else
    return __builtin_shuffle(v, (two_quads){a, b, c, d, 4 + a, 4 + b, 4 + c, 4 + d});
#endif
}

/* M[j], from the two before it in `latest`. */
INLINE two_quads next_message(two_quads latest[2][2], int g, int j) {
    return latest[1 - j % 2][g] + permute_both(latest[j % 2][g], derive(tau, g, 0, 0));
}

/* Replaces M[j - 2] by M[j] in `latest`, and leaves in `m` what step j adds. For step 0, that
 * includes the M[STEPS] which ends the block before. */
INLINE void expand(union sub_message *m, two_quads latest[2][2], const uint8_t *block, int j) {
    two_quads *older = latest[j % 2];
    UNROLL for (int g = 0; g < 2; g++) {
        two_quads sum = next_message(latest, g, j);
        older[g] = j > 1 ? sum
                         : join(load_quad(block + (4 * j + g) * sizeof(quad)),
                                load_quad(block + (4 * j + g + 2) * sizeof(quad)));
        m->pairs[g] = j ? permute_both(older[g], derive(NULL, g, 0, j)) : older[g] ^ sum;
    }
}

/* Without this, the steps would extract their quads from the wide registers. */
INLINE void through_memory(union sub_message *m) {
    __asm__ volatile("" : : "r"(m) : "memory");
}

INLINE quad gammas_of(int j, int g) {
    return (quad){gamma_of(j, g, 0), gamma_of(j, g, 1), gamma_of(j, g, 2), gamma_of(j, g, 3)};
}

/* Both groups take each operation in turn, since the CPU serves the oldest instruction first. */
#define BOTH(result, value)                                                                        \
    UNROLL for (int g = 0; g < 2; g++) {                                                           \
        (result)[g] = (quad)now((u8v)(value));                                                     \
    }

/* Leaves the X words in u[0] and u[1], and the Y words, rotated by gamma, in u[2] and u[3]. */
INLINE void mix(quad u[4], const quad t[4], const union sub_message *m, const scalar sc[8], int j) {
    unsigned alpha = alphas[j % 2], beta = betas[j % 2];
    quad x[2], y[2], shifted[2];
    BOTH(x, t[g] ^ m->quads[g][0])
    BOTH(y, t[g + 2] ^ m->quads[g][1])
    BOTH(x, x[g] + y[g])
#ifdef GATE
    /* On Zen 5 a rotation takes two cycles, and a shift one. */
    BOTH(shifted, x[g] << alpha)
    BOTH(x, x[g] >> (WORD_BITS - alpha))
    BOTH(x, TERNARY(x[g], shifted[g], load_quad(sc + 4 * g), A ^ B ^ C))
#else
    BOTH(x, rotl(x[g], alpha) ^ load_quad(sc + 4 * g))
#endif
    BOTH(y, x[g] + y[g])
    BOTH(shifted, rotl(y[g], beta))
    BOTH(u + 2, rotl_each(y[g], (gammas_of(j, g) + beta) % WORD_BITS))
    BOTH(u, x[g] + shifted[g])
}

/* sigma, for one group of the next step. */
INLINE quad moved(const quad u[4], int g, int j) {
    return (quad)now((u8v)permute_state(u[sigma[4 * g] / 4], derive(sigma, g, j, j + 1)));
}

/* Runs step `base` + j, where `base` is a multiple of PERIOD. Returns a group for the gate. */
INLINE quad step(quad t[4], const union sub_message m[SLOTS], size_t base, int j) {
    quad u[4];
    mix(u, t, &m[slot_for(j)], step_constants[base + j], j);
    t[1] = moved(u, 1, j);
    t[3] = moved(u, 3, j);
    t[0] = moved(u, 0, j);
    t[2] = moved(u, 2, j);
    return u[2];
}

/* The same, while it expands the message of a later step, which may be one of `next`. */
INLINE void step_and_expand(quad t[4], union sub_message m[SLOTS], two_quads latest[2][2],
                            const uint8_t *next, size_t base, int j) {
    int later = (j + AHEAD) % STEPS;
    quad mixed = step(t, m, base, j);
    expand(&m[slot_for(later)], latest, next, later);
    through_memory(m);
    gate((u8v)mixed);
}

KERNEL void NAME(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    const uint8_t *block = blocks[0];
    union sub_message m[SLOTS];
    two_quads latest[2][2] = {{{0}}};
    quad t[4];
    UNROLL for (int g = 0; g < 4; g++) {
        t[g] = load_quad(cv + g * sizeof(quad));
    }
    UNROLL for (int j = 0; j < AHEAD; j++) {
        expand(&m[j], latest, block, j);
    }
    through_memory(m);
    for (;; block += BLOCK_BYTES) {
        /* Unrolled, the code would cover two whole pages. On Zen 5, one pair of physical pages in a
         * few hundred then makes the kernel five times slower. */
        for (size_t base = 0; base < LOOPED; base += PERIOD) {
            UNROLL for (int j = 0; j < PERIOD; j++) {
                step_and_expand(t, m, latest, NULL, base, j);
            }
        }
        UNROLL for (int j = LOOPED; j < STEPS - AHEAD; j++) {
            step_and_expand(t, m, latest, NULL, 0, j);
        }
        if (!--count)
            break;
        UNROLL for (int j = STEPS - AHEAD; j < STEPS; j++) {
            step_and_expand(t, m, latest, block + BLOCK_BYTES, 0, j);
        }
    }
    union sub_message last;
    UNROLL for (int g = 0; g < 2; g++) {
        last.pairs[g] = next_message(latest, g, STEPS);
    }
    through_memory(&last);
    UNROLL for (int j = STEPS - AHEAD; j < STEPS; j++) {
        step(t, m, 0, j);
    }
    UNROLL for (int g = 0; g < 4; g++) {
        store_quad(cv + g * sizeof(quad), t[g] ^ last.quads[g % 2][g / 2]);
    }
}
