#include "check.h"

/* They offer only ECB and CTR. */
static bool on_gpu(const struct subject *s) {
    return strstr(s->backend, "cuda") != NULL;
}

/* The first example of TTAK.KO-12.0040/R1, in KISA order, and a CMAC case in KCMVP's format from
 * kkj3877/CAVP_Tester. */
void hight_known_answers(const struct subject *s) {
    uint8_t key[16], block[8], message[6];
    from_hex(key, "00112233445566778899aabbccddeeff");
    from_hex(block, "7766554433221100");
    OK(gemel_hight(GEMEL_HIGHT_ECB, GEMEL_ENCRYPT, key, 16, NULL, 0, block, block, 8, s->backend));
    SAME_HEX(block, "d8e643e5729fce23");
    OK(gemel_hight(GEMEL_HIGHT_ECB, GEMEL_DECRYPT, key, 16, NULL, 0, block, block, 8, s->backend));
    SAME_HEX(block, "7766554433221100");

    if (on_gpu(s))
        return;
    from_hex(key, "b8df990d3cbc05f8253e05a84b6fca94");
    from_hex(message, "15aa91193c52");
    OK(gemel_hight_cmac(key, 16, message, 6, block, 8, s->backend));
    SAME_HEX(block, "a2afdc5c5d1f7420");
}

static void increment(uint8_t counter[8]) {
    for (int i = 7; i >= 0 && !++counter[i]; i--)
        continue;
}

/* Encryption as SP 800-38A states it, a bit at a time, on the golden block function. */
static void model(gemel_hight_mode mode, const uint8_t *key, const uint8_t *iv, const uint8_t *in,
                  uint8_t *out, size_t bits) {
    size_t segment = mode == GEMEL_HIGHT_CFB1    ? 1
                     : mode == GEMEL_HIGHT_CFB8  ? 8
                     : mode == GEMEL_HIGHT_CFB32 ? 32
                                                 : 64;
    uint8_t chain[8], pad[8];
    memcpy(chain, iv, 8);
    memset(out, 0, (bits + 7) / 8);
    for (size_t first = 0; first < bits; first += segment) {
        if (mode == GEMEL_HIGHT_ECB || mode == GEMEL_HIGHT_CBC) {
            for (size_t i = 0; i < 8; i++)
                chain[i] = (mode == GEMEL_HIGHT_CBC ? chain[i] : 0) ^ in[first / 8 + i];
            gemel_golden_hight_block(GEMEL_ENCRYPT, key, chain, chain);
            memcpy(out + first / 8, chain, 8);
            continue;
        }
        gemel_golden_hight_block(GEMEL_ENCRYPT, key, chain, pad);
        for (size_t i = first; i < first + segment && i < bits; i++) {
            unsigned bit =
                (in[i / 8] >> (7 - i % 8) ^ pad[(i - first) / 8] >> (7 - (i - first) % 8)) & 1;
            out[i / 8] |= (uint8_t)(bit << (7 - i % 8));
            for (size_t j = 0; mode <= GEMEL_HIGHT_CFB64 && j < 8; j++)
                chain[j] = (uint8_t)(chain[j] << 1 | (j < 7 ? chain[j + 1] >> 7 : (int)bit));
        }
        if (mode == GEMEL_HIGHT_OFB)
            memcpy(chain, pad, 8);
        if (mode == GEMEL_HIGHT_CTR)
            increment(chain);
    }
}

/* Around every kernel's width, and past the chunk in which the modes work. */
void hight_sizes(const struct subject *s) {
    static const size_t sizes[] = {0,  1,  2,  3,   7,   16,  17,   49,
                                   63, 64, 65, 129, 255, 513, 1025, 4099};
    enum { MOST = 8 * 4099 };
    static uint8_t ecb[MOST], ctr[MOST]; /* the same for every subject, as the seed is */
    uint8_t *key = random_bytes(16), *iv = random_bytes(8), *plain = random_bytes(MOST),
            *buffer = random_bytes(MOST);
    if (all_zero(ecb, 8)) {
        model(GEMEL_HIGHT_ECB, key, iv, plain, ecb, 8 * MOST);
        model(GEMEL_HIGHT_CTR, key, iv, plain, ctr, 8 * MOST);
    }
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        size_t length = 8 * sizes[i];
        uint8_t *out = buffer + MOST - length;
        OK(gemel_hight(GEMEL_HIGHT_ECB, GEMEL_ENCRYPT, key, 16, NULL, 0, plain, out, length,
                       s->backend));
        SAME(out, ecb, length);
        OK(gemel_hight(GEMEL_HIGHT_ECB, GEMEL_DECRYPT, key, 16, NULL, 0, out, out, length,
                       s->backend));
        SAME(out, plain, length);
        length -= length ? i % 8 : 0;
        OK(gemel_hight(GEMEL_HIGHT_CTR, GEMEL_ENCRYPT, key, 16, iv, 8, out, out, length,
                       s->backend));
        SAME(out, ctr, length);
    }
}

static void in_pieces(gemel_hight_ctx *ctx, size_t unit, const uint8_t *in, uint8_t *out,
                      size_t bits) {
    size_t done = 0;
    for (size_t n; (n = random_below(20 / unit) * unit) <= bits / 8 - done && done < 30; done += n)
        OK(gemel_hight_update(ctx, in + done, out + done, n));
    OK(gemel_hight_update_bits(ctx, in + done, out + done, bits - 8 * done));
    OK(gemel_hight_final(ctx));
    CHECK(all_zero(ctx, sizeof *ctx));
}

void hight_modes(const struct subject *s) {
    /* Long enough for two chunks of the parallel paths. */
    static const size_t mode_bits[] = {64 * 70,       64 * 1040,      1500,   8 * 1100,
                                       32 * 1050 + 8, 64 * 1040 + 24, 8 * 77, 8 * 300};
    static uint8_t expected[LENGTH(mode_bits)][8 * 1041];
    gemel_hight_ctx ctx;
    for (gemel_hight_mode mode = 0; mode <= GEMEL_HIGHT_CTR; mode++) {
        size_t bits = mode_bits[mode], unit = mode <= GEMEL_HIGHT_CBC ? 8 : 1,
               iv_length = mode ? 8 : 0;
        reseed(mode); /* so that every subject has the same inputs */
        uint8_t *key = random_bytes(16), *iv = random_bytes(8);
        uint8_t *plain = random_bytes((bits + 7) / 8), *out = random_bytes((bits + 7) / 8);
        if (all_zero(expected[mode], 8))
            model(mode, key, iv, plain, expected[mode], bits);

        if (on_gpu(s) && mode != GEMEL_HIGHT_ECB && mode != GEMEL_HIGHT_CTR) {
            EXPECT(GEMEL_ERROR_BACKEND_ALGORITHM,
                   gemel_hight_init(&ctx, mode, GEMEL_ENCRYPT, key, 16, iv, 8, s->backend));
            continue;
        }

        /* Encryption is serial, which is slow on a wide kernel, so it stops early. */
        size_t some = mode == GEMEL_HIGHT_CFB1 ? 16 : 8 * 40;
        OK(gemel_hight_init(&ctx, mode, GEMEL_ENCRYPT, key, 16, iv, iv_length, s->backend));
        OK(gemel_hight_update(&ctx, plain, out, unit));
        OK(gemel_hight_update_bits(&ctx, plain + unit, out + unit, some - 8 * unit));
        SAME(out, expected[mode], some / 8);

        memcpy(out, expected[mode], (bits + 7) / 8);
        OK(gemel_hight_init(&ctx, mode, GEMEL_DECRYPT, key, 16, iv, iv_length, s->backend));
        in_pieces(&ctx, unit, out, out, bits);
        if (bits % 8)
            plain[bits / 8] &= (uint8_t)(0xff00 >> bits % 8);
        SAME(out, plain, (bits + 7) / 8);
    }
}

void hight_counter_carries(const struct subject *s) {
    enum { BYTES = 8 * 40 + 3 };
    uint8_t *key = random_bytes(16), *plain = random_bytes(BYTES), *out = random_bytes(BYTES),
            expected[BYTES];
    for (size_t carrying = 1; carrying <= 8; carrying++) {
        uint8_t counter[8] = {1, 2, 3, 4, 5, 6, 7, 8};
        memset(counter + 8 - carrying, 0xff, carrying);
        counter[7] -= (uint8_t)(4 * carrying);
        model(GEMEL_HIGHT_CTR, key, counter, plain, expected, 8 * BYTES);
        OK(gemel_hight(GEMEL_HIGHT_CTR, GEMEL_ENCRYPT, key, 16, counter, 8, plain, out, BYTES,
                       s->backend));
        SAME(out, expected, BYTES);

        /* Short updates take their keystream from the context. */
        gemel_hight_ctx ctx;
        memset(out, 0, BYTES);
        OK(gemel_hight_init(&ctx, GEMEL_HIGHT_CTR, GEMEL_ENCRYPT, key, 16, counter, 8, s->backend));
        for (size_t done = 0, n; done < BYTES; done += n) {
            n = BYTES - done < carrying + 4 ? BYTES - done : carrying + 4;
            OK(gemel_hight_update(&ctx, plain + done, out + done, n));
        }
        SAME(out, expected, BYTES);
    }
}

/* A new IV forgets the last message, wherever in a block that stopped. */
void hight_new_messages(const struct subject *s) {
    enum { BYTES = 24 };
    uint8_t *key = random_bytes(16), *ivs = random_bytes(16), *plain = random_bytes(BYTES);
    uint8_t out[BYTES], expected[BYTES];
    for (gemel_hight_mode mode = 0; mode <= GEMEL_HIGHT_CTR; mode++) {
        size_t iv_length = mode ? 8 : 0, first = mode <= GEMEL_HIGHT_CBC ? 8 : 3;
        if (on_gpu(s) && mode != GEMEL_HIGHT_ECB && mode != GEMEL_HIGHT_CTR)
            continue;
        gemel_hight_ctx ctx;
        OK(gemel_hight_init(&ctx, mode, GEMEL_ENCRYPT, key, 16, ivs, iv_length, s->backend));
        OK(gemel_hight_update(&ctx, plain, out, first));
        OK(gemel_hight_update(&ctx, plain, out, 8));
        EXPECT(GEMEL_ERROR_LENGTH, gemel_hight_set_iv(&ctx, ivs, 8 - iv_length));
        EXPECT(GEMEL_ERROR_NULL, gemel_hight_set_iv(&ctx, NULL, 8));
        OK(gemel_hight_set_iv(&ctx, ivs + 8, iv_length));
        OK(gemel_hight_update(&ctx, plain, out, BYTES));
        model(mode, key, ivs + 8, plain, expected, 8 * BYTES);
        SAME(out, expected, BYTES);
        OK(gemel_hight_final(&ctx));
        EXPECT(GEMEL_ERROR_CONTEXT, gemel_hight_set_iv(&ctx, ivs, iv_length));
    }
}

void hight_cmac(const struct subject *s) {
    if (on_gpu(s))
        return;
    uint8_t *key = random_bytes(16), *message = random_bytes(25), tag[8], expected[8];
    for (size_t length = 0; length <= 25; length += length % 8 == 1 ? 6 : 1) {
        gemel_hight_cmac_ctx ctx;
        size_t first = random_below(length + 1);
        OK(gemel_hight_cmac_init(&ctx, key, 16, s->backend));
        OK(gemel_hight_cmac_update(&ctx, message, first));
        OK(gemel_hight_cmac_update(&ctx, message + first, length - first));
        OK(gemel_hight_cmac_final(&ctx, tag, 8));
        CHECK(all_zero(&ctx, sizeof ctx));
        OK(gemel_hight_cmac(key, 16, message, length, expected, 8, REFERENCE));
        SAME(tag, expected, 8);
        OK(gemel_hight_cmac_verify(key, 16, message, length, tag, 4, s->backend));
        tag[length % 8] ^= 1;
        EXPECT(GEMEL_ERROR_TAG,
               gemel_hight_cmac_verify(key, 16, message, length, tag, 8, s->backend));
    }
}
