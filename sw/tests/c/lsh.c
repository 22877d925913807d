#include <stdlib.h>

#include "check.h"

/* From the self-tests of the reference package (NSR). */
void lsh_known_answers(const struct subject *s) {
    uint8_t digest[64];
    OK(gemel_lsh(s->word_bits, 8 * s->word_bits, NULL, 0, digest, s->backend));
    if (s->word_bits == 64) {
        SAME_HEX(digest, "118a2ff2a99e3b2134125e2baf20ebe3bdd034d5a69b29c22fc4995063340b46"
                         "697801d7f7fb0070568f78e8ed514215fc70af27d6f27b01aa8a1da72b14ce7c");
        return;
    }
    SAME_HEX(digest, "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1");
    const char *fox = "A quick brown fox jumps over the lazy dog";
    OK(gemel_lsh_hmac(32, 256, "key", 3, fox, strlen(fox), digest, 32, s->backend));
    SAME_HEX(digest, "0128d9d5afbc27d403469fcc02afa5b5b0cc34c0200ad6e81ed94c8d52419783");
}

/* Pads by hand, and uses nothing of the library but the golden calls. */
static void model(unsigned w, unsigned digest_bits, const uint8_t *message, size_t bits,
                  uint8_t *digest) {
    uint8_t cv[128], last[256] = {0};
    size_t block = 4 * w;
    OK(gemel_golden_lsh_iv(w, digest_bits, cv));
    for (; bits >= 8 * block; bits -= 8 * block, message += block)
        OK(gemel_golden_lsh_compress(w, cv, message, cv));
    for (size_t i = 0; i <= bits; i++)
        last[i / 8] |= (i < bits ? message[i / 8] : 0xff) & 0x80 >> i % 8;
    OK(gemel_golden_lsh_compress(w, cv, last, cv));
    memset(digest, 0, (digest_bits + 7) / 8);
    for (unsigned i = 0; i < digest_bits; i++)
        digest[i / 8] |= (cv[i / 8] ^ cv[w + i / 8]) & 0x80 >> i % 8;
}

void lsh_chunking(const struct subject *s) {
    unsigned w = s->word_bits;
    for (size_t i = 0; i < 36; i++) {
        size_t bits = (i / 9 + 1) * 32 * w - 16 + 4 * (i % 9) - i % 2 * random_below(4);
        uint8_t *message = random_bytes((bits + 7) / 8), *digest = random_bytes(w), expected[64];
        model(w, 8 * w, message, bits, expected);

        gemel_lsh_ctx ctx;
        OK(gemel_lsh_init(&ctx, w, 8 * w, s->backend));
        size_t done = 0;
        for (size_t n; (n = random_below(10 * w)) <= bits / 8 - done; done += n)
            OK(gemel_lsh_update(&ctx, message + done, n));
        gemel_lsh_ctx copy = ctx;
        OK(gemel_lsh_update(&ctx, "diverging", 9));
        OK(gemel_lsh_update_bits(&copy, message + done, bits - 8 * done));
        OK(gemel_lsh_final(&copy, digest, w));
        SAME(digest, expected, w);
        CHECK(all_zero(&copy, sizeof copy));

        model(w, 8 * w, message, bits / 8 * 8, expected);
        OK(gemel_lsh(w, 8 * w, message, bits / 8, digest, s->backend));
        SAME(digest, expected, w);
    }
}

void lsh_short_updates(const struct subject *s) {
    unsigned w = s->word_bits;
    size_t length = 8 * w + 3;
    uint8_t *message = random_bytes(length), digest[64], expected[64];
    model(w, 8 * w, message, 8 * length, expected);
    for (size_t size = 1; size <= 40; size++) {
        gemel_lsh_ctx ctx;
        OK(gemel_lsh_init(&ctx, w, 8 * w, s->backend));
        size_t done = 0;
        for (; done + size <= length; done += size)
            OK(gemel_lsh_update(&ctx, message + done, size));
        OK(gemel_lsh_update(&ctx, message + done, length - done));
        OK(gemel_lsh_final(&ctx, digest, w));
        SAME(digest, expected, w);
    }
}

void lsh_initial_values(const struct subject *s) {
    static const unsigned sizes[] = {1, 7, 9, 160, 224, 255, 256, 384, 511, 512};
    for (size_t i = 0; i < LENGTH(sizes) && sizes[i] <= 8 * s->word_bits; i++) {
        uint8_t *digest = random_bytes((sizes[i] + 7) / 8), expected[64];
        model(s->word_bits, sizes[i], (const uint8_t *)"abc", 24, expected);
        OK(gemel_lsh(s->word_bits, sizes[i], "abc", 3, digest, s->backend));
        SAME(digest, expected, (sizes[i] + 7) / 8);
    }
}

void lsh_hmac_keys(const struct subject *s) {
    size_t w = s->word_bits, block = 4 * w,
           lengths[] = {0, 1, block - 1, block, block + 1, 2 * block};
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        uint8_t *key = random_bytes(lengths[i]), inner[256 + 3] = {0}, outer[256 + 64],
                expected[64];
        if (lengths[i] > block)
            model(s->word_bits, 224, key, 8 * lengths[i], inner);
        else
            memcpy(inner, key, lengths[i]);
        for (size_t j = 0; j < block; j++) {
            outer[j] = inner[j] ^ 0x5c;
            inner[j] ^= 0x36;
        }
        memcpy(inner + block, "abc", 3);
        model(s->word_bits, 224, inner, 8 * (block + 3), outer + block);
        model(s->word_bits, 224, outer, 8 * (block + 28), expected);
        uint8_t *tag = random_bytes(20);
        OK(gemel_lsh_hmac(s->word_bits, 224, key, lengths[i], "abc", 3, tag, 20, s->backend));
        SAME(tag, expected, 20);
    }
}

void lsh_saved_states(const struct subject *s) {
    unsigned w = s->word_bits, word_bits, digest_bits;
    uint8_t *message = random_bytes(4 * w + 5), saved[GEMEL_STATE_MAX_BYTES], cv[128], digest[28],
            expected[28];
    size_t length;
    gemel_lsh_ctx ctx;
    OK(gemel_lsh_init(&ctx, w, 224, s->backend));
    OK(gemel_lsh_update(&ctx, message, 4 * w));
    OK(gemel_lsh_export(&ctx, saved, sizeof saved, &length));

    /* Users keep these bytes: the layout may never change. */
    CHECK(length == 24 + 2 * w);
    SAME_HEX(saved, w == 32 ? "47454d4c01010400800000001a000000e000000000000000"
                            : "47454d4c01010800000100001c000000e000000000000000");
    OK(gemel_golden_lsh_iv(w, 224, cv));
    OK(gemel_golden_lsh_compress(w, cv, message, cv));
    SAME(saved + 24, cv, 2 * w);

    gemel_wipe(&ctx, sizeof ctx);
    OK(gemel_lsh_import(&ctx, saved, length, s->backend));
    OK(gemel_lsh_get_params(&ctx, &word_bits, &digest_bits));
    CHECK(word_bits == w && digest_bits == 224);
    OK(gemel_lsh_update(&ctx, message + 4 * w, 5));
    OK(gemel_lsh_final(&ctx, digest, 28));
    model(w, 224, message, 8 * (4 * w + 5), expected);
    SAME(digest, expected, 28);
}

void lsh_many(const struct subject *s) {
    static const size_t counts[] = {0, 1, 2, 3, 5, 8, 17, 41};
    for (size_t c = 0; c < LENGTH(counts); c++) {
        unsigned w = s->word_bits, digest_bits = c % 2 ? 8 * w : 101;
        size_t count = counts[c], size = (digest_bits + 7) / 8, lengths[41];
        const void *messages[41];
        for (size_t i = 0; i < count; i++) {
            lengths[i] = i % 3 ? random_below(20 * w) : random_below(3) * 4 * w;
            messages[i] = lengths[i] ? random_bytes(lengths[i]) : NULL;
        }
        uint8_t *digests = random_bytes(count * size), expected[64];
        OK(gemel_lsh_many(w, digest_bits, messages, lengths, count, digests, s->backend));
        for (size_t i = 0; i < count; i++) {
            OK(gemel_lsh(w, digest_bits, messages[i], lengths[i], expected, REFERENCE));
            SAME(digests + i * size, expected, size);
        }
    }
}

/* One byte and then 2^32 - 1 overflow a 32-bit sum of the two. */
void lsh_huge_update(const struct subject *s) {
    static uint8_t expected[2][64];
    uint8_t *zeros = huge_zeros(), digest[64], *wanted = expected[s->primitive];
    unsigned w = s->word_bits;
    gemel_lsh_ctx ctx;
    CHECK(zeros != NULL);
    if (all_zero(wanted, w)) {
        OK(gemel_lsh_init(&ctx, w, 8 * w, NULL));
        for (int i = 0; i < 4096; i++)
            OK(gemel_lsh_update(&ctx, zeros, 1 << 20));
        OK(gemel_lsh_final(&ctx, wanted, w));
    }
    OK(gemel_lsh_init(&ctx, w, 8 * w, s->backend));
    OK(gemel_lsh_update(&ctx, zeros, 1));
    OK(gemel_lsh_update(&ctx, zeros, UINT32_MAX));
    OK(gemel_lsh_final(&ctx, digest, w));
    SAME(digest, wanted, w);
    free(zeros);
}
