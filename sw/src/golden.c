/* The reference kernels' steps, with checked arguments, on bytes. */
#include "../ref/ref.h"
#include "context.h"
#include "scrub.h"

static gemel_status check(bool pointers_given, bool numbers_valid) {
    return !pointers_given ? GEMEL_ERROR_NULL : !numbers_valid ? GEMEL_ERROR_PARAMETER : GEMEL_OK;
}

gemel_status gemel_golden_lsh_iv(unsigned word_bits, unsigned digest_bits, void *cv) {
    static const uint8_t zeros[GEMEL_LSH_MAX_BLOCK_BYTES];
    gemel_status status = check(cv, lsh_variant_valid(word_bits, digest_bits));
    if (status)
        return status;
    store_words(cv, (const uint64_t[16]){word_bits, digest_bits}, 16, word_bits);
    return gemel_golden_lsh_compress(word_bits, cv, zeros, cv);
}

static bool lsh_step_valid(unsigned word_bits, unsigned step) {
    return lsh_word_valid(word_bits) && step < lsh_steps(word_bits);
}

gemel_status gemel_golden_lsh_constants(unsigned word_bits, unsigned step, void *constants) {
    gemel_status status = check(constants, lsh_step_valid(word_bits, step));
    if (status)
        return status;
    uint64_t sc[8];
    gemel_ref_lsh_constants(word_bits, step, sc);
    store_words(constants, sc, 8, word_bits);
    return GEMEL_OK;
}

gemel_status gemel_golden_lsh_expand(unsigned word_bits, const void *older, const void *newer,
                                     void *result) {
    gemel_status status = check(older && newer && result, lsh_word_valid(word_bits));
    if (status)
        return status;
    uint64_t m[2][16];
    load_words(m[0], older, 16, word_bits);
    load_words(m[1], newer, 16, word_bits);
    gemel_ref_lsh_expand(word_bits, m[0], m[1]);
    store_words(result, m[0], 16, word_bits);
    return GEMEL_OK;
}

gemel_status gemel_golden_lsh_step(unsigned word_bits, unsigned step, const void *state,
                                   const void *message, void *result) {
    gemel_status status = check(state && message && result, lsh_step_valid(word_bits, step));
    if (status)
        return status;
    uint64_t t[16], m[16], sc[8];
    load_words(t, state, 16, word_bits);
    load_words(m, message, 16, word_bits);
    gemel_ref_lsh_constants(word_bits, step, sc);
    gemel_ref_lsh_step(word_bits, step, t, m, sc);
    store_words(result, t, 16, word_bits);
    return GEMEL_OK;
}

gemel_status gemel_golden_lsh_compress(unsigned word_bits, const void *cv, const void *block,
                                       void *result) {
    gemel_status status = check(cv && block && result, lsh_word_valid(word_bits));
    if (status)
        return status;
    uint8_t state[128];
    memcpy(state, cv, 2 * word_bits);
    (word_bits == 32 ? gemel_lsh256_ref : gemel_lsh512_ref)(state, &(const uint8_t *){block}, 1);
    memcpy(result, state, 2 * word_bits);
    return GEMEL_OK;
}

gemel_status gemel_golden_lsh_trace(unsigned word_bits, const void *cv, const void *block,
                                    void *states, void *messages) {
    gemel_status status = check(cv && block && states && messages, lsh_word_valid(word_bits));
    if (status)
        return status;
    size_t size = 2 * word_bits;
    unsigned steps = lsh_steps(word_bits);
    uint8_t state[128], first[GEMEL_LSH_MAX_BLOCK_BYTES], *t = states, *m = messages;
    memcpy(state, cv, size);
    memcpy(first, block, 2 * size);
    memcpy(m, first, 2 * size);
    for (unsigned j = 2; j <= steps; j++)
        gemel_golden_lsh_expand(word_bits, m + (j - 2) * size, m + (j - 1) * size, m + j * size);
    for (unsigned j = 0; j < steps; j++) {
        gemel_golden_lsh_step(word_bits, j, state, m + j * size, state);
        memcpy(t + j * size, state, size);
    }
    xor_bytes(t + steps * size, state, m + steps * size, size);
    return GEMEL_OK;
}

/* The end of a call that has expanded a key. */
ALWAYS_INLINE gemel_status forget(uint8_t schedule[HIGHT_SCHEDULE_BYTES]) {
    gemel_wipe(schedule, HIGHT_SCHEDULE_BYTES);
    scrub(0);
    return GEMEL_OK;
}

gemel_status gemel_golden_hight_subkeys(const void *key, void *whitening_keys, void *subkeys) {
    if (!key || !whitening_keys || !subkeys)
        return GEMEL_ERROR_NULL;
    uint8_t schedule[HIGHT_SCHEDULE_BYTES];
    gemel_ref_hight_schedule(schedule, key);
    memcpy(whitening_keys, schedule, HIGHT_WHITENING_KEYS);
    memcpy(subkeys, schedule + HIGHT_WHITENING_KEYS, 4 * HIGHT_ROUNDS);
    return forget(schedule);
}

gemel_status gemel_golden_hight_round(gemel_direction direction, unsigned round, const void *state,
                                      const void *subkeys, void *result) {
    gemel_status status =
        check(state && subkeys && result, direction_valid(direction) && round < HIGHT_ROUNDS);
    if (status)
        return status;
    uint8_t x[8];
    memcpy(x, state, 8);
    gemel_ref_hight_round(x, round, subkeys, direction == GEMEL_DECRYPT);
    memcpy(result, x, 8);
    return GEMEL_OK;
}

gemel_status gemel_golden_hight_block(gemel_direction direction, const void *key, const void *block,
                                      void *result) {
    gemel_status status = check(key && block && result, direction_valid(direction));
    if (status)
        return status;
    uint8_t schedule[HIGHT_SCHEDULE_BYTES];
    gemel_ref_hight_schedule(schedule, key);
    (direction == GEMEL_ENCRYPT ? gemel_hight_ref_encrypt
                                : gemel_hight_ref_decrypt)(schedule, block, result, 1);
    return forget(schedule);
}

gemel_status gemel_golden_hight_trace(gemel_direction direction, const void *key, const void *block,
                                      void *states) {
    gemel_status status = check(key && block && states, direction_valid(direction));
    if (status)
        return status;
    bool inverse = direction == GEMEL_DECRYPT;
    uint8_t schedule[HIGHT_SCHEDULE_BYTES], x[8], *next = states;
    gemel_ref_hight_schedule(schedule, key);
    memcpy(x, block, 8);
    gemel_ref_hight_whiten(x, schedule + (inverse ? 4 : 0), inverse);
    memcpy(next, x, 8);
    for (unsigned i = 0; i < HIGHT_ROUNDS; i++) {
        unsigned round = inverse ? HIGHT_ROUNDS - 1 - i : i;
        gemel_ref_hight_round(x, round, schedule + HIGHT_WHITENING_KEYS + 4 * round, inverse);
        memcpy(next += 8, x, 8);
    }
    gemel_ref_hight_whiten(x, schedule + (inverse ? 0 : 4), inverse);
    memcpy(next + 8, x, 8);
    gemel_wipe(x, sizeof x);
    return forget(schedule);
}

static void keccak_rounds_between(unsigned width_bits, int first, int end, const void *state,
                                  void *result) {
    uint8_t copy[200];
    memcpy(copy, state, width_bits / 8);
    gemel_ref_keccak_rounds(width_bits / 25, copy, first, end);
    memcpy(result, copy, width_bits / 8);
}

gemel_status gemel_golden_keccak_round(unsigned width_bits, int round, const void *state,
                                       void *result) {
    int end = (int)keccak_rounds(width_bits / 25);
    bool exists = round < end && round >= end - GEMEL_KECCAK_MAX_ROUNDS;
    gemel_status status = check(state && result, keccak_width_valid(width_bits) && exists);
    if (!status)
        keccak_rounds_between(width_bits, round, round + 1, state, result);
    return status;
}

static bool keccak_p_valid(unsigned width_bits, unsigned rounds) {
    return keccak_width_valid(width_bits) && rounds <= GEMEL_KECCAK_MAX_ROUNDS;
}

gemel_status gemel_golden_keccak_p(unsigned width_bits, unsigned rounds, const void *state,
                                   void *result) {
    int end = (int)keccak_rounds(width_bits / 25);
    gemel_status status = check(state && result, keccak_p_valid(width_bits, rounds));
    if (!status)
        keccak_rounds_between(width_bits, end - (int)rounds, end, state, result);
    return status;
}

gemel_status gemel_golden_keccak_trace(unsigned width_bits, unsigned rounds, const void *state,
                                       void *states) {
    gemel_status status =
        check(state && !missing(states, rounds), keccak_p_valid(width_bits, rounds));
    if (status)
        return status;
    unsigned w = width_bits / 25;
    int end = (int)keccak_rounds(w);
    uint64_t a[25];
    uint8_t *next = states;
    load_words(a, state, 25, w);
    for (int round = end - (int)rounds; round < end; round++) {
        for (enum keccak_step step = THETA; step < KECCAK_STEPS; step++, next += width_bits / 8) {
            gemel_ref_keccak_step(w, step, round, a);
            store_words(next, a, 25, w);
        }
    }
    return GEMEL_OK;
}
