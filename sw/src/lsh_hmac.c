/* HMAC (RFC 2104) over LSH. */
#include "context.h"

static void absorb_key(gemel_lsh_ctx *ctx, uint8_t *key, size_t block, uint8_t mask) {
    for (size_t i = 0; i < block; i++)
        key[i] ^= mask;
    gemel_lsh_update(ctx, key, block);
}

gemel_status gemel_lsh_hmac_init(gemel_lsh_hmac_ctx *ctx, unsigned word_bits, unsigned digest_bits,
                                 const void *key, size_t key_length, const char *backend) {
    enum { IPAD = 0x36, OPAD = 0x5c };
    if (!ctx || missing(key, key_length))
        return GEMEL_ERROR_NULL;
    gemel_status status = gemel_lsh_init(&ctx->inner, word_bits, digest_bits, backend);
    if (status)
        return status;
    ctx->outer = ctx->inner;

    size_t block = 4 * word_bits;
    uint8_t padded[GEMEL_LSH_MAX_BLOCK_BYTES] = {0};
    if (key_length > block)
        gemel_lsh(word_bits, digest_bits, key, key_length, padded, backend);
    else if (key_length)
        memcpy(padded, key, key_length);
    absorb_key(&ctx->inner, padded, block, IPAD);
    absorb_key(&ctx->outer, padded, block, IPAD ^ OPAD);
    gemel_wipe(padded, sizeof padded);
    return GEMEL_OK;
}

gemel_status gemel_lsh_hmac_update(gemel_lsh_hmac_ctx *ctx, const void *data, size_t length) {
    return ctx ? gemel_lsh_update(&ctx->inner, data, length) : GEMEL_ERROR_NULL;
}

gemel_status gemel_lsh_hmac_update_bits(gemel_lsh_hmac_ctx *ctx, const void *data, size_t bits) {
    return ctx ? gemel_lsh_update_bits(&ctx->inner, data, bits) : GEMEL_ERROR_NULL;
}

gemel_status gemel_lsh_hmac_final(gemel_lsh_hmac_ctx *ctx, void *tag, size_t tag_length) {
    if (!ctx || !tag)
        return GEMEL_ERROR_NULL;
    if (ctx->inner.phase != LSH_ABSORBING || ctx->outer.phase != LSH_ABSORBING)
        return GEMEL_ERROR_CONTEXT;
    size_t length = (ctx->inner.digest_bits + 7u) / 8;
    if (!tag_length || tag_length > length)
        return GEMEL_ERROR_LENGTH;
    uint8_t digest[GEMEL_LSH_MAX_DIGEST_BYTES];
    gemel_lsh_final(&ctx->inner, digest, length);
    gemel_lsh_update(&ctx->outer, digest, length);
    gemel_lsh_final(&ctx->outer, digest, length);
    memcpy(tag, digest, tag_length);
    gemel_wipe(digest, sizeof digest);
    return GEMEL_OK;
}

gemel_status gemel_lsh_hmac(unsigned word_bits, unsigned digest_bits, const void *key,
                            size_t key_length, const void *data, size_t length, void *tag,
                            size_t tag_length, const char *backend) {
    gemel_lsh_hmac_ctx ctx;
    gemel_status status =
        gemel_lsh_hmac_init(&ctx, word_bits, digest_bits, key, key_length, backend);
    if (!status)
        status = gemel_lsh_hmac_update(&ctx, data, length);
    if (!status)
        status = gemel_lsh_hmac_final(&ctx, tag, tag_length);
    if (status)
        gemel_wipe(&ctx, sizeof ctx);
    return status;
}
