#include "check.h"

enum { CHUNK = GEMEL_KT_CHUNK_BYTES };

/* From RFC 9861, whose strings count up modulo 251. */
void kt_known_answers(const struct subject *s) {
    uint8_t *pattern = random_bytes(83521), out[16];
    for (size_t i = 0; i < 83521; i++)
        pattern[i] = (uint8_t)(i % 251);
    OK(gemel_kt(128, NULL, 0, NULL, 0, out, 16, s->backend));
    SAME_HEX(out, "1ac2d450fc3b4205d19da7bfca1b3751");
    OK(gemel_kt(128, NULL, 0, pattern, 8191, out, 16, s->backend));
    SAME_HEX(out, "1b577636f723643e990cc7d6a6598374");
    OK(gemel_kt(128, NULL, 0, pattern, 83521, out, 16, s->backend));
    SAME_HEX(out, "8701045e22205345ff4dda05555cbb5c");
    OK(gemel_kt(256, pattern, 8189, pattern, 8192, out, 16, s->backend));
    SAME_HEX(out, "74e47879f10a9c5d11bd2da7e194fe57");
}

/* The buffer goes back in the middle of a chunk, and another comes. */
static void check_lending(unsigned bits, const uint8_t *message, size_t size,
                          const uint8_t expected[200]) {
    enum { LENT = 3 * CHUNK + 5 };
    uint8_t *buffer = memset(random_bytes(LENT), 0, LENT), out[200];
    for (size_t longest = 1000; longest <= 64000; longest *= 8) {
        gemel_kt_ctx ctx, copy;
        OK(gemel_kt_init(&ctx, bits, NULL));
        EXPECT(GEMEL_ERROR_LENGTH, gemel_kt_lend(&ctx, buffer, 2 * CHUNK - 1));
        OK(gemel_kt_lend(&ctx, buffer, LENT));
        OK(gemel_kt_update(&ctx, message, 100));
        copy = ctx;
        EXPECT(GEMEL_ERROR_CONTEXT, gemel_kt_final(&copy, out, 200));
        OK(gemel_kt_lend(&ctx, NULL, 0));
        CHECK(all_zero(buffer, LENT));
        copy = ctx;
        OK(gemel_kt_lend(&copy, buffer, LENT));
        for (size_t done = 100, n; done < size; done += n) {
            n = random_below(longest);
            n = n < size - done ? n : size - done;
            OK(gemel_kt_update(&copy, message + done, n));
        }
        OK(gemel_kt_customize(&copy, "C", 1));
        CHECK(all_zero(buffer, LENT));
        OK(gemel_kt_final(&copy, out, 200));
        SAME(out, expected, 200);
    }
}

/* Updates too short for a whole leaf, updates of any length, and leaves that are hashed apart. */
void kt_chunking(const struct subject *s) {
    (void)s;
    enum { LEAVES = 11, SIZE = (1 + LEAVES) * CHUNK + 77 };
    uint8_t *message = random_bytes(SIZE), expected[200], out[200];
    for (unsigned bits = 128; bits <= 256; bits += 128) {
        gemel_kt_ctx ctx;
        OK(gemel_kt(bits, "C", 1, message, SIZE, expected, 200, NULL));
        for (size_t longest = CHUNK / 2; longest <= 8 * CHUNK; longest *= 4) {
            OK(gemel_kt_init(&ctx, bits, NULL));
            for (size_t done = 0, n; done < SIZE; done += n) {
                n = random_below(longest);
                n = n < SIZE - done ? n : SIZE - done;
                OK(gemel_kt_update(&ctx, message + done, n));
            }
            OK(gemel_kt_customize(&ctx, "C", 1));
            OK(gemel_kt_squeeze(&ctx, out, 7));
            OK(gemel_kt_final(&ctx, out + 7, 193));
            SAME(out, expected, 200);
            CHECK(all_zero(&ctx, sizeof ctx));
        }

        check_lending(bits, message, SIZE, expected);

        uint8_t *values = random_bytes(LEAVES * bits / 4);
        OK(gemel_kt_leaves(bits, message + CHUNK, LEAVES, values, NULL));
        OK(gemel_kt_init(&ctx, bits, NULL));
        OK(gemel_kt_update(&ctx, message, CHUNK));
        OK(gemel_kt_update_leaves(&ctx, NULL, 0));
        OK(gemel_kt_update_leaves(&ctx, values, 1));
        OK(gemel_kt_update_leaves(&ctx, values + bits / 4, LEAVES - 1));
        OK(gemel_kt_update(&ctx, message + SIZE - 77, 77));
        OK(gemel_kt_customize(&ctx, "C", 1));
        OK(gemel_kt_final(&ctx, out, 200));
        SAME(out, expected, 200);
    }
}
