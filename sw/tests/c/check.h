/* The C tests. They need only the C library, so that they also run cross-built under an emulator.
 */
#ifndef GEMEL_CHECK_H
#define GEMEL_CHECK_H

#include <stdbool.h>
#include <string.h>

#include "gemel.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* The back end that others are compared with. The small build has only one. */
#ifdef GEMEL_SMALL
#define REFERENCE "portable"
#else
#define REFERENCE "ref"
#endif

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define EXPECT(status, call) check_status(status, call, #call, __FILE__, __LINE__)
#define OK(call) EXPECT(GEMEL_OK, call)
#define SAME(actual, expected, length)                                                             \
    check_same(actual, expected, length, #actual, __FILE__, __LINE__)
#define SAME_HEX(actual, hex) check_hex(actual, hex, #actual, __FILE__, __LINE__)

void check_that(bool holds, const char *what, const char *file, int line);
void check_status(gemel_status expected, gemel_status actual, const char *what, const char *file,
                  int line);
void check_same(const void *actual, const void *expected, size_t length, const char *what,
                const char *file, int line);
void check_hex(const void *actual, const char *hex, const char *what, const char *file, int line);

size_t from_hex(uint8_t *bytes, const char *hex);
bool all_zero(const void *bytes, size_t length);

/* Seeded, and started afresh for each test and back end. */
size_t random_below(size_t limit);
void reseed(uint64_t value);

/* Random bytes at an odd address, ending where their allocation ends so that ASan sees an overrun.
 * They are freed when the test returns. */
uint8_t *random_bytes(size_t length);

/* 2^32 - 1 of them, to be freed; NULL on a 32-bit machine. Untouched, they take no memory. */
uint8_t *huge_zeros(void);

/* What a test is run on: each back end and each kernel that can compute the primitive here. */
struct subject {
    const char *backend;
    gemel_primitive primitive;
    unsigned word_bits; /* of an LSH word or a Keccak lane */
};

typedef void test(const struct subject *);
test lsh_known_answers, lsh_chunking, lsh_short_updates, lsh_initial_values, lsh_hmac_keys,
    lsh_saved_states, lsh_many, lsh_huge_update;
test keccak_known_answers, keccak_round_counts, sponge_chunking, sponge_squeezing, sha3_hmac_keys,
    sponge_saved_states, sponge_many, sponge_huge_update;
test sponge_equal_lengths, sponges_in_step, kt_known_answers, kt_chunking;
test hight_known_answers, hight_sizes, hight_modes, hight_counter_carries, hight_cmac,
    hight_new_messages;
test no_secret_stays;
test kernel_rows, kernel_choice, golden_traces, bad_hash_calls, bad_lane_calls, bad_kt_calls,
    bad_cipher_calls;

#endif
