/* The steps of the reference kernels, which the golden calls expose. Words and lanes of every size
 * sit in the low `w` bits of a uint64_t. */
#ifndef GEMEL_REF_H
#define GEMEL_REF_H

#include "bytes.h"
#include "kernel.h"

static inline uint64_t low_bits(uint64_t x, unsigned w) {
    return x & UINT64_MAX >> (64 - w);
}

static inline uint64_t rotate_word(uint64_t x, unsigned n, unsigned w) {
    n &= w - 1;
    return n ? low_bits(x << n | x >> (w - n), w) : x;
}

static inline void load_words(uint64_t *words, const uint8_t *bytes, size_t count, unsigned w) {
    for (size_t i = 0; i < count; i++)
        words[i] = load_le(bytes + i * (w / 8), w / 8);
}

static inline void store_words(uint8_t *bytes, const uint64_t *words, size_t count, unsigned w) {
    for (size_t i = 0; i < count; i++)
        store_le(bytes + i * (w / 8), words[i], w / 8);
}

/* The small build has these for the golden calls, but not in its table. */
HIDDEN lsh_kernel gemel_lsh256_ref, gemel_lsh512_ref;
HIDDEN hight_kernel gemel_hight_ref_encrypt, gemel_hight_ref_decrypt;
HIDDEN keccak_kernel gemel_keccak200_ref, gemel_keccak400_ref, gemel_keccak800_ref,
    gemel_keccak1600_ref;

HIDDEN void gemel_ref_lsh_constants(unsigned w, unsigned step, uint64_t sc[8]);
HIDDEN void gemel_ref_lsh_expand(unsigned w, uint64_t older[16], const uint64_t newer[16]);
HIDDEN void gemel_ref_lsh_step(unsigned w, unsigned step, uint64_t t[16], const uint64_t m[16],
                               const uint64_t sc[8]);

HIDDEN void gemel_ref_hight_schedule(uint8_t schedule[HIGHT_SCHEDULE_BYTES], const uint8_t key[16]);
HIDDEN void gemel_ref_hight_whiten(uint8_t x[8], const uint8_t wk[4], bool inverse);
HIDDEN void gemel_ref_hight_round(uint8_t x[8], unsigned round, const uint8_t sk[4], bool inverse);

enum keccak_step { THETA, RHO, PI, CHI, IOTA, KECCAK_STEPS };
HIDDEN uint64_t gemel_ref_keccak_constant(unsigned w, int round);
HIDDEN void gemel_ref_keccak_step(unsigned w, enum keccak_step step, int round, uint64_t a[25]);

/* Rounds first to end - 1, on a state of bytes. */
HIDDEN void gemel_ref_keccak_rounds(unsigned w, uint8_t *state, int first, int end);

#endif
