/* gemel_test [--long | NAME]: runs every quick test, the long ones, or the one named. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

enum { LSH = 0x03, HIGHT = 0x04, KECCAK = 0x78, KECCAK1600 = 0x40, ONCE = 0 };
enum { WIDE_KERNELS_TOO = 1, LONG = 2 };

static const struct entry {
    const char *name;
    test *run;
    unsigned primitives, flags;
} entries[] = {
#define TEST(name, ...) {#name, name, __VA_ARGS__}
    TEST(kernel_rows, ONCE, 0),
    TEST(kernel_choice, ONCE, 0),
    TEST(golden_traces, ONCE, 0),
    TEST(bad_hash_calls, ONCE, 0),
    TEST(bad_lane_calls, ONCE, 0),
    TEST(bad_kt_calls, ONCE, 0),
    TEST(bad_cipher_calls, ONCE, 0),
    TEST(lsh_known_answers, LSH, 0),
    TEST(lsh_chunking, LSH, 0),
    TEST(lsh_short_updates, LSH, 0),
    TEST(lsh_initial_values, LSH, 0),
    TEST(lsh_hmac_keys, LSH, 0),
    TEST(lsh_saved_states, LSH, 0),
    TEST(lsh_many, LSH, WIDE_KERNELS_TOO),
    TEST(lsh_huge_update, LSH, LONG),
    TEST(keccak_known_answers, KECCAK, 0),
    TEST(keccak_round_counts, KECCAK, 0),
    TEST(sponge_chunking, KECCAK, 0),
    TEST(sponge_squeezing, KECCAK1600, 0),
    TEST(sha3_hmac_keys, KECCAK1600, 0),
    TEST(sponge_saved_states, KECCAK1600, 0),
    TEST(sponge_many, KECCAK, WIDE_KERNELS_TOO),
    TEST(sponge_equal_lengths, KECCAK1600, WIDE_KERNELS_TOO),
    TEST(sponges_in_step, KECCAK1600, WIDE_KERNELS_TOO),
    TEST(kt_known_answers, KECCAK1600, 0),
    TEST(kt_chunking, ONCE, 0),
    TEST(sponge_huge_update, KECCAK1600, LONG),
    TEST(hight_known_answers, HIGHT, WIDE_KERNELS_TOO),
    TEST(hight_sizes, HIGHT, WIDE_KERNELS_TOO),
    TEST(hight_modes, HIGHT, WIDE_KERNELS_TOO),
    TEST(hight_counter_carries, HIGHT, WIDE_KERNELS_TOO),
    TEST(hight_cmac, HIGHT, WIDE_KERNELS_TOO),
    TEST(hight_new_messages, HIGHT, WIDE_KERNELS_TOO),
#ifndef GEMEL_ROLLED /* the sanitizers keep a stack of their own */
    TEST(no_secret_stays, LSH | KECCAK1600, 0),
    TEST(no_secret_stays, HIGHT, WIDE_KERNELS_TOO),
#endif
};

static const char *program;
static const struct entry *current;
static struct subject subject;
static unsigned long checks;
static uint64_t seed;
static void *allocations[4096];
static size_t allocation_count;

void check_that(bool holds, const char *what, const char *file, int line) {
    checks++;
    if (holds)
        return;
    printf("%s:%d: failed: %s\n", file, line, what);
    if (subject.backend)
        printf("  on %s, with '%s'\n", gemel_primitive_name(subject.primitive), subject.backend);
    printf("  to repeat: %s %s\n", program, current->name);
    fflush(stdout);
    _Exit(1);
}

void check_status(gemel_status expected, gemel_status actual, const char *what, const char *file,
                  int line) {
    if (actual != expected)
        printf("got '%s', not '%s'\n", gemel_status_text(actual), gemel_status_text(expected));
    check_that(actual == expected, what, file, line);
}

void check_same(const void *actual, const void *expected, size_t length, const char *what,
                const char *file, int line) {
    const uint8_t *a = actual, *b = expected;
    size_t i = 0;
    while (i < length && a[i] == b[i])
        i++;
    if (i < length)
        printf("byte %zu of %zu is %02x, not %02x\n", i, length, a[i], b[i]);
    check_that(i == length, what, file, line);
}

static int hex_digit(char c) {
    return c <= '9' ? c - '0' : c - 'a' + 10;
}

size_t from_hex(uint8_t *bytes, const char *hex) {
    size_t length = 0;
    for (; *hex; hex += 2)
        bytes[length++] = (uint8_t)(16 * hex_digit(hex[0]) + hex_digit(hex[1]));
    return length;
}

void check_hex(const void *actual, const char *hex, const char *what, const char *file, int line) {
    uint8_t expected[256];
    check_same(actual, expected, from_hex(expected, hex), what, file, line);
}

bool all_zero(const void *bytes, size_t length) {
    const uint8_t *b = bytes;
    return !length || (!b[0] && !memcmp(b, b + 1, length - 1));
}

void reseed(uint64_t value) {
    seed = value;
}

size_t random_below(size_t limit) {
    seed = seed * 6364136223846793005u + 1;
    return (uint32_t)(seed >> 32) % limit;
}

uint8_t *random_bytes(size_t length) {
    uint8_t *bytes = malloc(length + 1);
    if (!bytes || allocation_count == LENGTH(allocations))
        CHECK(!"enough memory");
    allocations[allocation_count++] = bytes;
    for (size_t i = 0; i <= length; i++)
        bytes[i] = (uint8_t)random_below(256);
    return bytes + 1;
}

uint8_t *huge_zeros(void) {
#if SIZE_MAX > UINT32_MAX
    return calloc(UINT32_MAX, 1);
#else
    return NULL;
#endif
}

static void run(const char *backend, gemel_primitive primitive) {
    static const unsigned word_bits[] = {32, 64, 8, 8, 16, 32, 64};
    subject = (struct subject){backend, primitive, word_bits[primitive]};
    seed = 1;
    current->run(&subject);
    while (allocation_count)
        free(allocations[--allocation_count]);
}

static void run_on_every_subject(gemel_primitive primitive) {
    const char *name;
    run("", primitive);
    for (size_t i = 0; (name = gemel_backend_name(i)); i++)
        if (!gemel_backend_check(name, primitive))
            run(name, primitive);
    gemel_kernel_info k;
    for (size_t i = 0; !(current->flags & LONG) && !gemel_kernel_get_info(i, &k); i++)
        if (k.primitive == primitive && k.runnable &&
            (k.lanes == 1 || current->flags & WIDE_KERNELS_TOO))
            run(k.name, primitive);
}

/* For one input and for many. */
static void print_defaults(void) {
    printf("tuned for %s:", gemel_cpu_model());
    for (unsigned i = 0; gemel_primitive_name(i / 2); i++) {
        size_t kernel;
        gemel_kernel_info k;
        if (!gemel_kernel_select(i / 2, i % 2 ? SIZE_MAX : 1, NULL, &kernel) &&
            !gemel_kernel_get_info(kernel, &k))
            printf(" %s", k.name);
    }
    printf("\n");
}

int main(int argc, char **argv) {
    program = argv[0];
    bool long_run = argc > 1 && !strcmp(argv[1], "--long");
    for (current = entries; current < entries + LENGTH(entries); current++) {
        if (argc > 1 && !long_run ? strcmp(argv[1], current->name)
                                  : long_run != !!(current->flags & LONG))
            continue;
        if (current->primitives == ONCE)
            run(NULL, 0);
        for (gemel_primitive p = 0; gemel_primitive_name(p); p++)
            if (current->primitives >> p & 1)
                run_on_every_subject(p);
    }
    size_t ran = 0;
    gemel_kernel_info k;
    for (size_t i = 0; !gemel_kernel_get_info(i, &k); i++) {
        ran += k.runnable;
        if (!k.runnable)
            printf("skipped, as this CPU cannot run it: %s\n", k.name);
    }
    print_defaults();
    printf("%lu checks passed on %zu kernels\n", checks, ran);
    return checks == 0;
}
