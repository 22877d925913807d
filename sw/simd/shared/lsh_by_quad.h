/* LSH on one message, four words a vector, under a word permutation P. Defines the kernel NAME.
 *
 * sigma and tau move whole groups of four words, and shuffle within each. A kernel may hold a group
 * in any order, as long as each Mix pair stays aligned: slot i holds word P[i]. It may also change
 * that order from step to step. The including file gives the orders as ORDER_0, and optionally
 * ORDER_1 and ORDER_2, with one hex digit for each of P[0..7]; the compiler derives sigma', tau',
 * gamma' and the constants from them. `make search-p` ranks the choices. */
#include "lsh_tables.h"
#include "quad.h"

#ifdef ORDER_1
enum { PHASES = 3, PERIOD = 6 };
#else
enum { PHASES = 1, PERIOD = 2, ORDER_1 = ORDER_0, ORDER_2 = ORDER_0 };
#endif

#define P(step, i)                                                                                 \
    (((step) % 3 == 0 ? ORDER_0 : (step) % 3 == 1 ? ORDER_1 : ORDER_2) >> (28 - 4 * (i)) & 7)
#define NTH(n, a, b, c, d) (n % 4 == 0 ? a : n % 4 == 1 ? b : n % 4 == 2 ? c : d)
#define GROUP(step, i, ...)                                                                        \
    {NTH(P(step, i), __VA_ARGS__), NTH(P(step, i + 1), __VA_ARGS__),                               \
     NTH(P(step, i + 2), __VA_ARGS__), NTH(P(step, i + 3), __VA_ARGS__)}

static const _Alignas(64) scalar step_constants[STEPS][2][4] = {
#define ROW(step, a, b, c, d, e, f, g, h) {GROUP(step, 0, a, b, c, d), GROUP(step, 4, e, f, g, h)},
#include "lsh_constants.def"
};

/* Groups 0 and 1 are the X words, and 2 and 3 the Y words. Words count from 0 in each group. */
INLINE unsigned word_in(int step, int group, unsigned slot) {
    return P(step, group % 2 * 4 + slot) % 4;
}

INLINE unsigned slot_of(int step, int group, unsigned word) {
    return word_in(step, group, 0) == word   ? 0
           : word_in(step, group, 1) == word ? 1
           : word_in(step, group, 2) == word ? 2
                                             : 3;
}

/* P^-1 . table . P for one group, from the order of step `before` to that of step `after`. A null
 * table only changes the order. */
INLINE order derive(const uint8_t *table, int group, int before, int after) {
    order o;
    UNROLL for (unsigned slot = 0; slot < 4; slot++) {
        unsigned source = 4 * (unsigned)group + word_in(after, group, slot);
        source = table ? table[source] : source;
        o.from[slot] = slot_of(before, (int)source / 4, source % 4);
    }
    return o;
}

INLINE quad load_permuted(const uint8_t *words, int g) {
    order p = {{word_in(0, g, 0), word_in(0, g, 1), word_in(0, g, 2), word_in(0, g, 3)}};
    return permute(load_quad(words + g * sizeof(quad)), p);
}

INLINE void store_unpermuted(uint8_t *words, int g, quad x) {
    order inverse = {{slot_of(0, g, 0), slot_of(0, g, 1), slot_of(0, g, 2), slot_of(0, g, 3)}};
    store_quad(words + g * sizeof(quad), permute(x, inverse));
}

/* The message stays in the order of step 0: its shuffles are off the critical path. */
INLINE quad add_message(const quad t[4], const quad m[4], int g, int j) {
    return eor(t[g], permute(m[g], derive(NULL, g, 0, j)));
}

/* j is the step number modulo PERIOD. `m` holds M[j], and is replaced by M[j + 2]. */
INLINE void step(quad t[4], quad m[4], const quad next_m[4], const scalar sc[2][4], int j) {
    quad u[4];
    UNROLL for (int g = 0; g < 2; g++) {
        quad x = add_message(t, m, g, j), y = add_message(t, m, g + 2, j);
        x = eor(rotl(add(x, y), alphas[j % 2]), load_quad(sc[g]));
        u[g + 2] = rotl(add(x, y), betas[j % 2]);
        u[g] = add(x, u[g + 2]);
    }
    UNROLL for (int g = 0; g < 4; g++) {
        int source = sigma[4 * g] / 4;
        unsigned gamma[4];
        UNROLL for (unsigned slot = 0; slot < 4; slot++) {
            gamma[slot] = gammas[source % 2 * 4 + word_in(j, source, slot)];
        }
        order o = derive(sigma, g, j, j + 1);
        t[g] = source < 2 ? permute(u[source], o) : rotate_and_permute(u[source], gamma, o);
        m[g] = add(next_m[g], permute(m[g], derive(tau, g, 0, 0)));
    }
}

KERNEL void NAME(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    quad t[4], m[2][4];
    UNROLL for (int g = 0; g < 4; g++) {
        t[g] = load_permuted(cv, g);
    }
    for (const uint8_t *block = blocks[0]; count; count--, block += BLOCK_BYTES) {
        UNROLL for (int g = 0; g < 4; g++) {
            m[0][g] = load_permuted(block, g);
            m[1][g] = load_permuted(block + BLOCK_BYTES / 2, g);
        }
        enum { LAST = (STEPS - 1) / PERIOD * PERIOD };
        for (int first = 0; first < LAST; first += PERIOD) {
            UNROLL for (int j = 0; j < PERIOD; j++) {
                step(t, m[j % 2], m[(j + 1) % 2], step_constants[first + j], j);
            }
        }
        UNROLL for (int j = 0; j < STEPS - LAST; j++) {
            step(t, m[j % 2], m[(j + 1) % 2], step_constants[LAST + j], j);
        }
        UNROLL for (int g = 0; g < 4; g++) {
            t[g] = eor(permute(t[g], derive(NULL, g, STEPS, 0)), m[0][g]);
        }
    }
    UNROLL for (int g = 0; g < 4; g++) {
        store_unpermuted(cv, g, t[g]);
    }
}
