#include <stdlib.h>

#include "check.h"

static unsigned full_rounds(unsigned w) {
    return w == 8 ? 18 : w == 16 ? 20 : w == 32 ? 22 : 24;
}

/* Keccak-f of zeros, from the Keccak team's intermediate values; the rest from Python's hashlib and
 * PyCryptodome. */
void keccak_known_answers(const struct subject *s) {
    uint8_t out[200] = {0}, as[200];
    unsigned w = s->word_bits;
    OK(gemel_keccak_p(out, 25 * w / 8, full_rounds(w), s->backend));
    SAME_HEX(out, w == 8    ? "3c2826841cb35c17"
                  : w == 16 ? "f509ac40a90ff514"
                  : w == 32 ? "5dd431e5fbc604f4"
                            : "e7dde140798f25f1");
    if (w < 64)
        return;
    OK(gemel_sha3(256, "abc", 3, out, s->backend));
    SAME_HEX(out, "3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532");
    OK(gemel_sha3(512, memset(as, 'a', 200), 200, out, s->backend));
    SAME_HEX(out, "eae6c85c6904f11075de9f9d5e1064371d000510fa3d2d79d40cf9be34892fb0"
                  "1859d0a0234e138bcb0ad5c84f6c0dca226a414b0c9a2897cb695f5185fe36ec");
    OK(gemel_keccak256("abc", 3, out, s->backend));
    SAME_HEX(out, "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45");
    OK(gemel_shake(128, "abc", 3, out, 16, s->backend));
    SAME_HEX(out, "5881092dd818bf5cf8a3ddb793fbcba7");
    OK(gemel_cshake(128, NULL, 0, NULL, 0, "abc", 3, out, 16, s->backend));
    SAME_HEX(out, "5881092dd818bf5cf8a3ddb793fbcba7");
    OK(gemel_turboshake(128, 0x1f, "abc", 3, out, 16, s->backend));
    SAME_HEX(out, "dcf1646dfe993a8eb6b782d1faaca6d8");
    OK(gemel_cshake(256, NULL, 0, "Gemel", 5, "abc", 3, out, 16, s->backend));
    SAME_HEX(out, "892aee1fb2d03f00c7da80b407e0db17");
    OK(gemel_kmac(128, "0123456789abcdef", 16, "Gemel", 5, "abc", 3, out, 16, s->backend));
    SAME_HEX(out, "378c91ed5d4145992d868204749f34ed");
    OK(gemel_sha3_hmac(256, "key", 3, "abc", 3, out, 32, s->backend));
    SAME_HEX(out, "09b6dbab8d11795ca7c8d82f1cf91682013c7cb980abbb25473be4ae7f7b5683");
    OK(gemel_sha3_hmac(384, as, 200, "abc", 3, out, 16, s->backend));
    SAME_HEX(out, "a9f42d0e01f6fb3b742f6bef63816daf");
}

void keccak_round_counts(const struct subject *s) {
    size_t size = 25 * s->word_bits / 8;
    for (unsigned rounds = 0; rounds <= 27; rounds++) {
        uint8_t *state = random_bytes(size), expected[200];
        OK(gemel_golden_keccak_p(25 * s->word_bits, rounds, state, expected));
        OK(gemel_keccak_p(state, size, rounds, s->backend));
        SAME(state, expected, size);
    }
}

static void absorb_bit(const gemel_sponge_params *p, uint8_t *state, size_t *position,
                       unsigned bit) {
    state[*position / 8] ^= (uint8_t)((bit & 1) << *position % 8);
    if (++*position == 8 * p->rate) {
        gemel_golden_keccak_p(p->width_bits, p->rounds, state, state);
        *position = 0;
    }
}

/* The sponge of FIPS 202, a bit at a time, on the golden permutation. */
static void model(const gemel_sponge_params *p, const uint8_t *message, size_t bits, uint8_t *out,
                  size_t length) {
    uint8_t state[200] = {0};
    size_t position = 0;
    for (size_t i = 0; i < bits; i++)
        absorb_bit(p, state, &position, message[i / 8] >> i % 8);
    for (unsigned suffix = p->suffix; suffix; suffix >>= 1)
        absorb_bit(p, state, &position, suffix);
    position = 8 * p->rate - 1;
    absorb_bit(p, state, &position, 1);
    for (size_t i = 0; i < length; i++) {
        if (i && i % p->rate == 0)
            gemel_golden_keccak_p(p->width_bits, p->rounds, state, state);
        out[i] = state[i % p->rate];
    }
}

/* Mostly rates of whole lanes, which the kernels absorb themselves, and few rounds, for speed. */
static gemel_sponge_params random_params(unsigned w, size_t i) {
    size_t rate = i % 5 == 4 ? 1 + random_below(25 * w / 8 - 1) : (24 - i % 24) * w / 8;
    unsigned rounds = i % 13 == 12 ? full_rounds(w) + i % 2 : 3 + (unsigned)random_below(2);
    return (gemel_sponge_params){25 * w, (uint32_t)rate, rounds, 1 + (uint32_t)random_below(255),
                                 0};
}

void sponge_chunking(const struct subject *s) {
    for (size_t i = 0; i < 48; i++) {
        gemel_sponge_params p = random_params(s->word_bits, i);
        size_t bits = 8 * p.rate * (2 + i % 3) - random_below(12),
               length = 1 + random_below(2 * p.rate);
        uint8_t *message = random_bytes((bits + 7) / 8), *out = random_bytes(length), expected[400];
        model(&p, message, bits, expected, length);

        gemel_sponge_ctx ctx;
        OK(gemel_sponge_init(&ctx, &p, s->backend));
        size_t done = 0;
        for (size_t n; (n = random_below(3 * p.rate)) <= bits / 8 - done; done += n)
            OK(gemel_sponge_update(&ctx, message + done, n));
        gemel_sponge_ctx copy = ctx;
        OK(gemel_sponge_update(&ctx, "diverging", 9));
        OK(gemel_sponge_update_bits(&copy, message + done, bits - 8 * done));
        OK(gemel_sponge_final(&copy, out, length));
        SAME(out, expected, length);
        CHECK(all_zero(&copy, sizeof copy));
    }
}

void sponge_squeezing(const struct subject *s) {
    uint8_t pieces[169], whole[169];
    gemel_sponge_ctx ctx;
    OK(gemel_shake_init(&ctx, 128, s->backend));
    OK(gemel_sponge_squeeze(&ctx, pieces, 1));
    EXPECT(GEMEL_ERROR_MESSAGE_ENDED, gemel_sponge_update(&ctx, "late", 4));
    OK(gemel_sponge_squeeze(&ctx, pieces + 1, 167));
    OK(gemel_sponge_squeeze(&ctx, pieces + 168, 1));
    OK(gemel_shake(128, NULL, 0, whole, 169, s->backend));
    SAME(pieces, whole, 169);

    /* A suffix of eight bits leaves no partial byte to show that the message has ended. */
    OK(gemel_sponge_init(&ctx, &(gemel_sponge_params){1600, 168, 24, 0x81, 0}, s->backend));
    OK(gemel_sponge_squeeze(&ctx, NULL, 0));
    EXPECT(GEMEL_ERROR_MESSAGE_ENDED, gemel_sponge_update(&ctx, "late", 4));
}

/* Every digest size, with keys around the rate and a message that ends within a byte. */
void sha3_hmac_keys(const struct subject *s) {
    static const unsigned sizes[] = {224, 256, 384, 512};
    for (size_t i = 0; i < 4 * LENGTH(sizes); i++) {
        gemel_sponge_params p;
        OK(gemel_sha3_params(&p, sizes[i / 4]));
        size_t size = sizes[i / 4] / 8, key_length = i % 4 ? p.rate - 2 + i % 4 : 0;
        uint8_t *key = random_bytes(key_length), inner[144 + 3] = {0}, outer[144 + 64],
                expected[64];
        if (key_length > p.rate)
            model(&p, key, 8 * key_length, inner, size);
        else
            memcpy(inner, key, key_length);
        for (size_t j = 0; j < p.rate; j++) {
            outer[j] = inner[j] ^ 0x5c;
            inner[j] ^= 0x36;
        }
        memcpy(inner + p.rate, "abc", 3);
        model(&p, inner, 8 * p.rate + 21, outer + p.rate, size);
        model(&p, outer, 8 * (p.rate + size), expected, size);

        gemel_sha3_hmac_ctx ctx;
        uint8_t *tag = random_bytes(size - i);
        OK(gemel_sha3_hmac_init(&ctx, sizes[i / 4], key, key_length, s->backend));
        OK(gemel_sha3_hmac_update(&ctx, "a", 1));
        OK(gemel_sha3_hmac_update_bits(&ctx, "bc", 13));
        OK(gemel_sha3_hmac_final(&ctx, tag, size - i));
        SAME(tag, expected, size - i);
        CHECK(all_zero(&ctx, sizeof ctx));
    }
}

void sponge_saved_states(const struct subject *s) {
    uint8_t saved[GEMEL_STATE_MAX_BYTES], state[200] = {0}, tag[16];
    size_t length;
    gemel_sponge_ctx ctx;
    memcpy(state, random_bytes(136), 136);
    OK(gemel_sha3_init(&ctx, 256, s->backend));
    OK(gemel_sponge_update(&ctx, state, 136));
    OK(gemel_sponge_export(&ctx, saved, sizeof saved, &length));

    /* Users keep these bytes: the layout may never change. */
    CHECK(length == 224);
    SAME_HEX(saved, "47454d4c0102080688000000180000000001000000000000");
    OK(gemel_golden_keccak_p(1600, 24, state, state));
    SAME(saved + 24, state, 200);

    OK(gemel_kmac_init(&ctx, 128, "0123456789abcdef", 16, "Gemel", 5, 16, REFERENCE));
    OK(gemel_sponge_export(&ctx, saved, sizeof saved, &length));
    SAME_HEX(saved, "47454d4c01030804a8000000180000008000000000000000");
    gemel_wipe(&ctx, sizeof ctx);
    OK(gemel_sponge_import(&ctx, saved, length, s->backend));
    OK(gemel_sponge_update(&ctx, "abc", 3));
    OK(gemel_sponge_final(&ctx, tag, 16));
    SAME_HEX(tag, "378c91ed5d4145992d868204749f34ed");
}

void sponge_many(const struct subject *s) {
    static const size_t counts[] = {1, 2, 3, 9, 19, 0, 5};
    for (size_t c = 0; c < 28; c++) {
        gemel_sponge_params p = random_params(s->word_bits, c);
        bool needs_one_lane = p.rate % (s->word_bits / 8) || p.rounds > full_rounds(s->word_bits);
        if (needs_one_lane && gemel_sponge_init(&(gemel_sponge_ctx){0}, &p, s->backend))
            continue;
        size_t count = counts[c % LENGTH(counts)], size = 1 + random_below(2 * p.rate + 2),
               lengths[19];
        p.digest_bits = c % 2 ? 8 * size - random_below(8) : 0;
        const void *messages[19];
        for (size_t i = 0; i < count; i++) {
            lengths[i] = i % 3 ? random_below(4 * p.rate) : (1 + i % 2) * p.rate - random_below(2);
            messages[i] = lengths[i] ? random_bytes(lengths[i]) : NULL;
        }
        uint8_t *outputs = random_bytes(count * size), expected[402];
        OK(gemel_sponge_many(&p, messages, lengths, count, outputs, size, s->backend));
        for (size_t i = 0; i < count; i++) {
            OK(gemel_sponge(&p, messages[i], lengths[i], expected, size, REFERENCE));
            SAME(outputs + i * size, expected, size);
        }
    }
}

/* One byte and then 2^32 - 1 overflow a 32-bit sum of the two. That lies above the permutation, so
 * three rounds do, and spare the reference kernel minutes. */
void sponge_huge_update(const struct subject *s) {
    static uint8_t expected[32];
    const gemel_sponge_params p = {1600, 136, 3, 0x06, 256};
    uint8_t *zeros = huge_zeros(), digest[32];
    gemel_sponge_ctx ctx;
    CHECK(zeros != NULL);
    if (all_zero(expected, 32)) {
        OK(gemel_sponge_init(&ctx, &p, NULL));
        OK(gemel_sponge_update(&ctx, "x", 1));
        for (int i = 0; i < 65537; i++)
            OK(gemel_sponge_update(&ctx, zeros, 65535));
        OK(gemel_sponge_final(&ctx, expected, 32));
    }
    OK(gemel_sponge_init(&ctx, &p, s->backend));
    OK(gemel_sponge_update(&ctx, "x", 1));
    OK(gemel_sponge_update(&ctx, zeros, UINT32_MAX));
    OK(gemel_sponge_final(&ctx, digest, 32));
    SAME(digest, expected, 32);
    free(zeros);
}
