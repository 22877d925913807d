/* LSH under a word permutation P.
 *
 * sigma and tau move whole groups of four words, and shuffle within each. A kernel may hold the
 * words in any order that keeps each Mix pair aligned: slot i holds word P[i]. It may also change
 * that order from step to step. The kernel's file gives it as ORDER_0, and as ORDER_1 for odd steps
 * if that differs, with one hex digit for each of P[0..7]; the compiler derives sigma', tau',
 * gamma' and the constants from them. `make search-p` ranks the choices. A longer cycle, of 3, 4, 6
 * or 12 orders, is a list, ORDERS, which starts again with each block.
 *
 * Needs:   WORD_BITS, and ORDER_0 or ORDERS. ORDER_1 is optional.
 * Defines: what lsh_tables.h defines, and step_constants, order, derive, into_order,
 *          out_of_order and gamma_of. */
#include "lsh_tables.h"

#define NTH(n, a, b, c, d, e, f, g, h)                                                             \
    (n < 4 ? n < 2 ? n < 1 ? a : b : n < 3 ? c : d : n < 6 ? n < 5 ? e : f : n < 7 ? g : h)

#ifdef ORDERS
#define OF_TWELVE(n, a, b, c, d, e, f, g, h, i, j, k, l, ...)                                      \
    (n < 8 ? NTH(n, a, b, c, d, e, f, g, h) : n < 10 ? n < 9 ? i : j : n < 11 ? k : l)
#define OF_LIST(n, ...) OF_TWELVE(n, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, 0)
#define ORDER(step) OF_LIST((step) % STEPS % 12, ORDERS)
#else
#ifndef ORDER_1
#define ORDER_1 ORDER_0
#endif
#define ORDER(step) ((step) % 2 ? ORDER_1 : ORDER_0)
#endif
#define P(step, i) (ORDER(step) >> (28 - 4 * (i)) & 7)

#define PAIR(step, i, ...) NTH(P(step, i), __VA_ARGS__), NTH(P(step, i + 1), __VA_ARGS__)

static const _Alignas(64) scalar step_constants[STEPS][8] = {
#define ROW(step, ...)                                                                             \
    {PAIR(step, 0, __VA_ARGS__), PAIR(step, 2, __VA_ARGS__), PAIR(step, 4, __VA_ARGS__),           \
     PAIR(step, 6, __VA_ARGS__)},
#include "lsh_constants.def"
};

/* Where each word of a shuffled group comes from. */
typedef struct {
    unsigned from[4];
} order;

/* Groups 0 and 1 are the X words, and 2 and 3 the Y words. Words count from 0 in each group. */
INLINE unsigned word_in(int step, int group, unsigned slot) {
    unsigned first = (group + P(0, 0) / 4) % 2 * 4;
    return P(step, first + slot) % 4;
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

INLINE order into_order(int group) {
    return (order){
        {word_in(0, group, 0), word_in(0, group, 1), word_in(0, group, 2), word_in(0, group, 3)}};
}

INLINE order out_of_order(int group) {
    return (order){
        {slot_of(0, group, 0), slot_of(0, group, 1), slot_of(0, group, 2), slot_of(0, group, 3)}};
}

INLINE unsigned gamma_of(int step, int group, unsigned slot) {
    return gammas[group % 2 * 4 + word_in(step, group, slot)];
}
