/* The primitives and their steps, from the reference kernels, for test benches.
 *
 * Every value is a string of bytes: little-endian words in the standard order. On a little-endian
 * host that is also how DPI passes a packed vector with word 0 in its low bits, so each call can be
 * imported as it stands, with `int` for the numbers and the status. A result may overwrite an
 * input. */
#ifndef GEMEL_GOLDEN_H
#define GEMEL_GOLDEN_H

#include "base.h"
#include "hight.h"

#ifdef __cplusplus
extern "C" {
#endif

/* LSH, with word_bits 32 (26 steps) or 64 (28 steps). A chaining value, a state and a sub-message
 * have 16 words; a block has 32; a step has 8 constants. */

GEMEL_API gemel_status gemel_golden_lsh_iv(unsigned word_bits, unsigned digest_bits, void *cv);
GEMEL_API gemel_status gemel_golden_lsh_constants(unsigned word_bits, unsigned step,
                                                  void *constants);

/* M[j] from M[j - 2] and M[j - 1]. */
GEMEL_API gemel_status gemel_golden_lsh_expand(unsigned word_bits, const void *older,
                                               const void *newer, void *result);

/* Message addition, Mix and word permutation. */
GEMEL_API gemel_status gemel_golden_lsh_step(unsigned word_bits, unsigned step, const void *state,
                                             const void *message, void *result);
GEMEL_API gemel_status gemel_golden_lsh_compress(unsigned word_bits, const void *cv,
                                                 const void *block, void *result);

/* Each output holds steps + 1 values: the state after each step and then the new chaining value;
 * and M[0] to M[steps]. */
GEMEL_API gemel_status gemel_golden_lsh_trace(unsigned word_bits, const void *cv, const void *block,
                                              void *states, void *messages);

/* HIGHT. A key has 16 bytes and a state 8. */

/* WK[0..7] and SK[0..127]. */
GEMEL_API gemel_status gemel_golden_hight_subkeys(const void *key, void *whitening_keys,
                                                  void *subkeys);

/* Round 0 to 31 or its inverse, given SK[4 * round] to SK[4 * round + 3]. Every round but 31
 * rotates the bytes. */
GEMEL_API gemel_status gemel_golden_hight_round(gemel_direction direction, unsigned round,
                                                const void *state, const void *subkeys,
                                                void *result);
GEMEL_API gemel_status gemel_golden_hight_block(gemel_direction direction, const void *key,
                                                const void *block, void *result);

/* 34 states: after the first whitening, after each round in the order run, and the result. */
GEMEL_API gemel_status gemel_golden_hight_trace(gemel_direction direction, const void *key,
                                                const void *block, void *states);

/* Keccak-p, with width_bits 200, 400, 800 or 1600. */

/* The round with index `round`: 0 is the first of Keccak-f, and a negative one comes before it. */
GEMEL_API gemel_status gemel_golden_keccak_round(unsigned width_bits, int round, const void *state,
                                                 void *result);
GEMEL_API gemel_status gemel_golden_keccak_p(unsigned width_bits, unsigned rounds,
                                             const void *state, void *result);

/* 5 * rounds states: after theta, rho, pi, chi and iota of each round. */
GEMEL_API gemel_status gemel_golden_keccak_trace(unsigned width_bits, unsigned rounds,
                                                 const void *state, void *states);

#ifdef __cplusplus
}
#endif

#endif
