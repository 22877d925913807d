/* CMAC (SP 800-38B). The last block is treated differently, so a full block stays XORed into the
 * chain, unencrypted, until more input arrives. */
#include "hight_blocks.h"

static uint64_t doubled(uint64_t x) {
    volatile uint64_t mask = 0 - (x >> 63); /* volatile, so that it cannot become a branch */
    return x << 1 ^ (mask & 0x1b);
}

static gemel_status check(const gemel_hight_cmac_ctx *ctx, const void *buffer, size_t length) {
    if (!ctx || missing(buffer, length))
        return GEMEL_ERROR_NULL;
    return ctx->cipher.phase == HIGHT_CMAC ? GEMEL_OK : GEMEL_ERROR_CONTEXT;
}

gemel_status gemel_hight_cmac_init(gemel_hight_cmac_ctx *ctx, const void *key, size_t key_length,
                                   const char *backend) {
    static const uint8_t zeros[8];
    if (!ctx)
        return GEMEL_ERROR_NULL;
    gemel_hight_ctx *cipher = &ctx->cipher;
    gemel_status status = gemel_hight_init(cipher, GEMEL_HIGHT_CBC, GEMEL_ENCRYPT, key, key_length,
                                           zeros, 8, backend);
    if (status)
        return status;
    cipher->phase = HIGHT_CMAC;
    gemel_hight_blocks(cipher, GEMEL_ENCRYPT, zeros, cipher->pad, 1); /* L */
    return GEMEL_OK;
}

gemel_status gemel_hight_cmac_update(gemel_hight_cmac_ctx *ctx, const void *data, size_t length) {
    gemel_status status = check(ctx, data, length);
    if (status)
        return status;
    gemel_hight_ctx *cipher = &ctx->cipher;
    const uint8_t *bytes = data;
    for (size_t taken; length; bytes += taken, length -= taken) {
        if (cipher->used == 8) {
            gemel_hight_blocks(cipher, GEMEL_ENCRYPT, cipher->chain, cipher->chain, 1);
            cipher->used = 0;
        }
        taken = smaller(length, 8u - cipher->used);
        xor_bytes(cipher->chain + cipher->used, cipher->chain + cipher->used, bytes, taken);
        cipher->used = (uint8_t)(cipher->used + taken);
    }
    return GEMEL_OK;
}

gemel_status gemel_hight_cmac_final(gemel_hight_cmac_ctx *ctx, void *tag, size_t tag_length) {
    gemel_status status = check(ctx, tag, tag_length);
    if (status)
        return status;
    if (tag_length < 1 || tag_length > 8)
        return GEMEL_ERROR_LENGTH;
    gemel_hight_ctx *cipher = &ctx->cipher;
    uint64_t subkey = doubled(load_be64(cipher->pad));
    if (cipher->used < 8) {
        cipher->chain[cipher->used] ^= 0x80;
        subkey = doubled(subkey);
    }
    store_be64(cipher->chain, load_be64(cipher->chain) ^ subkey);
    gemel_hight_blocks(cipher, GEMEL_ENCRYPT, cipher->chain, cipher->chain, 1);
    memcpy(tag, cipher->chain, tag_length);
    gemel_wipe(ctx, sizeof *ctx);
    return GEMEL_OK;
}

gemel_status gemel_hight_cmac(const void *key, size_t key_length, const void *data, size_t length,
                              void *tag, size_t tag_length, const char *backend) {
    gemel_hight_cmac_ctx ctx;
    gemel_status status = gemel_hight_cmac_init(&ctx, key, key_length, backend);
    if (!status)
        status = gemel_hight_cmac_update(&ctx, data, length);
    if (!status)
        status = gemel_hight_cmac_final(&ctx, tag, tag_length);
    if (status)
        gemel_wipe(&ctx, sizeof ctx);
    return status;
}

gemel_status gemel_hight_cmac_verify(const void *key, size_t key_length, const void *data,
                                     size_t length, const void *tag, size_t tag_length,
                                     const char *backend) {
    uint8_t expected[8];
    gemel_status status =
        gemel_hight_cmac(key, key_length, data, length, expected, tag_length, backend);
    if (!status)
        status = gemel_verify(tag, expected, tag_length);
    gemel_wipe(expected, sizeof expected);
    return status;
}
