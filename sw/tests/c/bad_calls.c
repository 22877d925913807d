/* A refused call gives the right status, and changes neither context nor output. */
#include "check.h"

static struct {
    gemel_lsh_ctx lsh;
    gemel_lsh_hmac_ctx hmac;
    gemel_sponge_ctx sponge;
    gemel_sha3_hmac_ctx sha3_hmac;
    gemel_sponge_many_ctx many;
    gemel_kt_ctx kt;
    gemel_hight_ctx hight;
    gemel_hight_cmac_ctx cmac;
    uint8_t out[256];
    size_t length;
} w, before;

#define REFUSED(error, call)                                                                       \
    (memcpy(&before, &w, sizeof w), EXPECT(GEMEL_ERROR_##error, call), SAME(&w, &before, sizeof w))

static void bad_saved_states(void) {
    uint8_t saved[GEMEL_STATE_MAX_BYTES + 1];
    size_t length;
    OK(gemel_lsh_init(&w.lsh, 32, 256, NULL));
    REFUSED(LENGTH, gemel_lsh_export(&w.lsh, w.out, 87, &w.length));
    OK(gemel_lsh_export(&w.lsh, saved, sizeof saved, &length));
    REFUSED(FORMAT, gemel_sponge_import(&w.sponge, saved, length, NULL));
    REFUSED(FORMAT, gemel_lsh_import(&w.lsh, saved, length + 1, NULL));
    for (size_t shorter = 0; shorter < length; shorter++)
        REFUSED(FORMAT, gemel_lsh_import(&w.lsh, saved, shorter, NULL));
    for (size_t i = 0; i < GEMEL_STATE_HEADER_BYTES; i++) {
        saved[i] ^= 0x40;
        if (i == 4)
            REFUSED(VERSION, gemel_lsh_import(&w.lsh, saved, length, NULL));
        else
            REFUSED(FORMAT, gemel_lsh_import(&w.lsh, saved, length, NULL));
        saved[i] ^= 0x40;
    }
    OK(gemel_sha3_init(&w.sponge, 256, NULL));
    OK(gemel_sponge_export(&w.sponge, saved, sizeof saved, &length));
    REFUSED(FORMAT, gemel_lsh_import(&w.lsh, saved, length, NULL));
    saved[8] = 200;
    REFUSED(FORMAT, gemel_sponge_import(&w.sponge, saved, length, NULL));
}

static void bad_sha3_hmac_calls(void) {
    REFUSED(CONTEXT, gemel_sha3_hmac_update(&w.sha3_hmac, "a", 1));
    REFUSED(CONTEXT, gemel_sha3_hmac_final(&w.sha3_hmac, w.out, 8));
    REFUSED(PARAMETER, gemel_sha3_hmac_init(&w.sha3_hmac, 128, "k", 1, NULL));
    REFUSED(NULL, gemel_sha3_hmac_init(&w.sha3_hmac, 256, NULL, 1, NULL));
    REFUSED(BACKEND_UNKNOWN, gemel_sha3_hmac(256, "k", 1, "a", 1, w.out, 32, "z80"));
    OK(gemel_sha3_hmac_init(&w.sha3_hmac, 224, NULL, 0, NULL));
    REFUSED(LENGTH, gemel_sha3_hmac_final(&w.sha3_hmac, w.out, 0));
    REFUSED(LENGTH, gemel_sha3_hmac_final(&w.sha3_hmac, w.out, 29));
    OK(gemel_sha3_hmac_final(&w.sha3_hmac, w.out, 28));
    REFUSED(CONTEXT, gemel_sha3_hmac_final(&w.sha3_hmac, w.out, 28));
}

void bad_hash_calls(const struct subject *s) {
    (void)s;
    memset(&w, 0x5a, sizeof w);
    REFUSED(CONTEXT, gemel_lsh_update(&w.lsh, "a", 1));
    REFUSED(CONTEXT, gemel_lsh_hmac_final(&w.hmac, w.out, 8));
    REFUSED(CONTEXT, gemel_sponge_final(&w.sponge, w.out, 8));
    REFUSED(NULL, gemel_lsh_init(NULL, 32, 256, NULL));
    REFUSED(PARAMETER, gemel_lsh_init(&w.lsh, 48, 256, NULL));
    REFUSED(PARAMETER, gemel_lsh_init(&w.lsh, 32, 257, NULL));
    REFUSED(PARAMETER, gemel_lsh(64, 0, "a", 1, w.out, NULL));
    REFUSED(BACKEND_UNKNOWN, gemel_lsh_init(&w.lsh, 32, 256, "z80"));
#ifndef GEMEL_SMALL
    REFUSED(BACKEND_ALGORITHM, gemel_lsh_hmac_init(&w.hmac, 32, 256, "k", 1, "table"));
#endif
    REFUSED(LENGTH, gemel_lsh_hmac(32, 256, "k", 1, "a", 1, w.out, 33, NULL));
    REFUSED(NULL,
            gemel_lsh_many(32, 256, (const void *[]){"a", NULL}, (size_t[]){1, 1}, 2, w.out, NULL));

    OK(gemel_lsh_init(&w.lsh, 32, 256, NULL));
    REFUSED(NULL, gemel_lsh_update_bits(&w.lsh, NULL, 3));
    OK(gemel_lsh_update_bits(&w.lsh, "a", 3));
    REFUSED(MESSAGE_ENDED, gemel_lsh_update(&w.lsh, "a", 1));
    REFUSED(BLOCK_BOUNDARY, gemel_lsh_export(&w.lsh, w.out, sizeof w.out, &w.length));
    REFUSED(LENGTH, gemel_lsh_final(&w.lsh, w.out, 31));
    OK(gemel_lsh_final(&w.lsh, w.out, 32));
    REFUSED(CONTEXT, gemel_lsh_final(&w.lsh, w.out, 32));

    static const gemel_sponge_params bad[] = {
        {100, 1, 1, 1, 0},   {200, 25, 1, 1, 0}, {200, 0, 1, 1, 0},  {200, 1, 0, 1, 0},
        {200, 1, 256, 1, 0}, {200, 1, 1, 0, 0},  {200, 1, 1, 256, 0}};
    for (size_t i = 0; i < LENGTH(bad); i++)
        REFUSED(PARAMETER, gemel_sponge_init(&w.sponge, &bad[i], NULL));
    REFUSED(PARAMETER, gemel_sha3_init(&w.sponge, 255, NULL));
    REFUSED(PARAMETER, gemel_turboshake_init(&w.sponge, 128, 0x80, NULL));
    REFUSED(PARAMETER, gemel_kmac_init(&w.sponge, 192, "k", 1, NULL, 0, 8, NULL));
    REFUSED(NULL, gemel_kmac_init(&w.sponge, 128, NULL, 1, NULL, 0, 8, NULL));
    REFUSED(LENGTH, gemel_keccak_p(w.out, 199, 24, NULL));
    REFUSED(PARAMETER, gemel_golden_keccak_round(800, 22, w.out, w.out));
    REFUSED(PARAMETER, gemel_golden_lsh_step(32, 26, w.out, w.out, w.out));
    OK(gemel_sha3_init(&w.sponge, 256, NULL));
    OK(gemel_sponge_update(&w.sponge, "a", 1));
    REFUSED(PARAMETER, gemel_sponge_squeeze(&w.sponge, w.out, 32));
    REFUSED(LENGTH, gemel_sponge_final(&w.sponge, w.out, 33));
    REFUSED(BLOCK_BOUNDARY, gemel_sponge_export(&w.sponge, w.out, sizeof w.out, &w.length));
    bad_sha3_hmac_calls();
    bad_saved_states();
}

void bad_lane_calls(const struct subject *s) {
    (void)s;
    const gemel_sponge_params xof = {1600, 168, 24, 0x1f, 0}, fixed = {1600, 136, 24, 0x06, 256};
    const gemel_sponge_params unfit[] = {
        {800, 64, 22, 1, 0}, {1600, 167, 24, 1, 0}, {1600, 168, 25, 1, 0}, {1600, 200, 24, 1, 0}};
    const void *inputs[] = {"a", "b"}, *one_input[] = {"a", NULL};
    void *outputs[] = {w.out, w.out + 64}, *one_output[] = {w.out, NULL};
    memset(&w, 0x5a, sizeof w);
    REFUSED(CONTEXT, gemel_sponge_many_update(&w.many, inputs, 1));
    REFUSED(NULL, gemel_sponge_many_init(&w.many, NULL, 2, NULL));
    REFUSED(PARAMETER, gemel_sponge_many_init(&w.many, &xof, 0, NULL));
    REFUSED(PARAMETER, gemel_sponge_many_init(&w.many, &xof, GEMEL_SPONGE_MANY_MAX + 1, NULL));
    REFUSED(BACKEND_UNKNOWN, gemel_sponge_many_init(&w.many, &xof, 2, "z80"));
    for (size_t i = 0; i < LENGTH(unfit); i++)
        REFUSED(PARAMETER, gemel_sponge_many_init(&w.many, &unfit[i], 2, NULL));
    OK(gemel_sponge_many_init(&w.many, &xof, 2, NULL));
    REFUSED(NULL, gemel_sponge_many_update(&w.many, NULL, 1));
    REFUSED(NULL, gemel_sponge_many_update(&w.many, one_input, 1));
    REFUSED(NULL, gemel_sponge_many_squeeze(&w.many, one_output, 1));
    OK(gemel_sponge_many_squeeze(&w.many, NULL, 0));
    REFUSED(MESSAGE_ENDED, gemel_sponge_many_update(&w.many, inputs, 1));
    OK(gemel_sponge_many_init(&w.many, &fixed, 2, NULL));
    REFUSED(PARAMETER, gemel_sponge_many_squeeze(&w.many, outputs, 32));
    REFUSED(LENGTH, gemel_sponge_many_final(&w.many, outputs, 31));
    OK(gemel_sponge_many_final(&w.many, outputs, 32));
    REFUSED(CONTEXT, gemel_sponge_many_final(&w.many, outputs, 32));
}

void bad_kt_calls(const struct subject *s) {
    (void)s;
    memset(&w, 0x5a, sizeof w);
    REFUSED(CONTEXT, gemel_kt_update(&w.kt, "a", 1));
    REFUSED(PARAMETER, gemel_kt_init(&w.kt, 192, NULL));
    REFUSED(BACKEND_UNKNOWN, gemel_kt_init(&w.kt, 128, "z80"));
    REFUSED(NULL, gemel_kt(128, NULL, 1, "a", 1, w.out, 32, NULL));
    REFUSED(PARAMETER, gemel_kt_leaves(192, NULL, 0, NULL, NULL));
    REFUSED(LENGTH, gemel_kt_leaves(128, "a", SIZE_MAX, w.out, NULL));
    OK(gemel_kt_init(&w.kt, 128, NULL));
    REFUSED(LENGTH, gemel_kt_update_leaves(&w.kt, w.out, 1));
    OK(gemel_kt_update(&w.kt, "a", 1));
    REFUSED(LENGTH, gemel_kt_update_leaves(&w.kt, w.out, 1));
    REFUSED(NULL, gemel_kt_final(&w.kt, NULL, 1));
    OK(gemel_kt_customize(&w.kt, "C", 1));
    REFUSED(MESSAGE_ENDED, gemel_kt_update(&w.kt, "a", 1));
    REFUSED(MESSAGE_ENDED, gemel_kt_customize(&w.kt, "C", 1));
    OK(gemel_kt_final(&w.kt, w.out, 32));
    REFUSED(CONTEXT, gemel_kt_squeeze(&w.kt, w.out, 32));
}

void bad_cipher_calls(const struct subject *s) {
    (void)s;
    const uint8_t *key = random_bytes(16);
    memset(&w, 0x5a, sizeof w);
    REFUSED(CONTEXT, gemel_hight_update(&w.hight, key, w.out, 8));
    REFUSED(CONTEXT, gemel_hight_cmac_final(&w.cmac, w.out, 8));
    REFUSED(LENGTH,
            gemel_hight_init(&w.hight, GEMEL_HIGHT_CTR, GEMEL_ENCRYPT, key, 15, key, 8, NULL));
    REFUSED(LENGTH,
            gemel_hight_init(&w.hight, GEMEL_HIGHT_CTR, GEMEL_ENCRYPT, key, 16, NULL, 0, NULL));
    REFUSED(LENGTH,
            gemel_hight_init(&w.hight, GEMEL_HIGHT_ECB, GEMEL_ENCRYPT, key, 16, key, 8, NULL));
    REFUSED(PARAMETER, gemel_hight_init(&w.hight, 8, GEMEL_ENCRYPT, key, 16, key, 8, NULL));
    REFUSED(PARAMETER, gemel_hight_init(&w.hight, GEMEL_HIGHT_CTR, 2, key, 16, key, 8, NULL));
    OK(gemel_hight_init(&w.hight, GEMEL_HIGHT_CBC, GEMEL_DECRYPT, key, 16, key, 8, NULL));
    REFUSED(LENGTH, gemel_hight_update(&w.hight, key, w.out, 12));
    REFUSED(LENGTH, gemel_hight_update_bits(&w.hight, key, w.out, 65));
    REFUSED(NULL, gemel_hight_update(&w.hight, NULL, w.out, 8));
    REFUSED(OVERLAP, gemel_hight_update(&w.hight, w.out, w.out + 15, 16));
    REFUSED(OVERLAP, gemel_hight_update(&w.hight, w.out + 1, w.out, 16));
    OK(gemel_hight_update(&w.hight, w.out, w.out + 16, 16));
    REFUSED(LENGTH, gemel_hight_cmac(key, 16, "a", 1, w.out, 9, NULL));
    REFUSED(LENGTH, gemel_hight_cmac_verify(key, 16, "a", 1, w.out, 0, NULL));
    CHECK(!strcmp(gemel_status_text(99), "unknown status"));
}
