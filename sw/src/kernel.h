/* The narrow waist: what a kernel is. kernels.def lists them.
 *
 * Kernels see only bytes, at any alignment, with words little-endian and in the standard's order.
 * A hash kernel with several lanes keeps them interleaved: word i of lane k is word i * lanes + k
 * of the state. Counts are at least 1. A kernel calls nothing but memcpy and memset. */
#ifndef GEMEL_KERNEL_H
#define GEMEL_KERNEL_H

#include <stddef.h>
#include <stdint.h>

/* Compresses `count` consecutive blocks from blocks[k] into lane k's chaining value. */
typedef void lsh_kernel(uint8_t *cv, const uint8_t *const blocks[], size_t count);

/* `count` times: XORs the next rate_words words (0 to 24) from blocks[k] into lane k's state, then
 * runs the last `rounds` rounds (1 to all) of Keccak-f. With rate_words = 0 this is the bare
 * permutation, and blocks[k] is any valid pointer. */
typedef void keccak_kernel(uint8_t *state, const uint8_t *const blocks[], size_t count,
                           unsigned rate_words, unsigned rounds);

/* Encrypts or decrypts count * lanes consecutive blocks. `out` is `in` or does not overlap it.
 * The schedule is WK[0..7] and then SK[0..127], for both directions. */
typedef void hight_kernel(const uint8_t *schedule, const uint8_t *in, uint8_t *out, size_t count);

/* The chained entry, which a one-block kernel may offer besides: CBC encryption of `count` blocks,
 * which leaves the last in `chain` too. `chain` overlaps nothing. */
typedef void hight_cbc_kernel(const uint8_t *schedule, const uint8_t *in, uint8_t *out,
                              size_t count, uint8_t *chain);

enum { HIGHT_ROUNDS = 32, HIGHT_WHITENING_KEYS = 8, HIGHT_SCHEDULE_BYTES = 136 };

static inline unsigned lsh_steps(unsigned word_bits) {
    return word_bits == 32 ? 26 : 28;
}

/* 12 + 2 log2(w): the rounds of Keccak-f. */
static inline unsigned keccak_rounds(unsigned lane_bits) {
    return lane_bits == 64 ? 24 : lane_bits == 32 ? 22 : lane_bits == 16 ? 20 : 18;
}

#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define HIDDEN __attribute__((visibility("hidden")))
#else
#define HIDDEN
#endif

#define LSH(name, ...) HIDDEN lsh_kernel gemel_##name;
#define KECCAK(name, ...) HIDDEN keccak_kernel gemel_##name;
#define HIGHT(name, ...) HIDDEN hight_kernel gemel_##name##_encrypt, gemel_##name##_decrypt;
#define CHAINED(name, ...) HIGHT(name, __VA_ARGS__) HIDDEN hight_cbc_kernel gemel_##name##_cbc;
#include "kernels.def"

#endif
