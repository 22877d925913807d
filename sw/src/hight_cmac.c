/* CMAC (SP 800-38B). The last block is treated differently, so a full block stays XORed into the
 * chain, unencrypted, until more input arrives. */
#include "hight_blocks.h"

static uint64_t doubled(uint64_t x) {
    volatile uint64_t mask = 0 - (x >> 63); /* volatile, so that it cannot become a branch */
    x = x << 1 ^ (mask & 0x1b);
    mask = 0;
    return x;
}

static bool tag_length_fits(size_t length) {
    return length >= 1 && length <= GEMEL_HIGHT_BLOCK_BYTES;
}

static gemel_status check(const gemel_hight_cmac_ctx *ctx, const void *buffer, size_t length) {
    if (!ctx || missing(buffer, length))
        return GEMEL_ERROR_NULL;
    return ctx->cipher.phase == HIGHT_CMAC ? GEMEL_OK : GEMEL_ERROR_CONTEXT;
}

static gemel_status start(struct hight_work *work, const void *key, size_t key_length,
                          const char *backend) {
    static const uint8_t zeros[8];
    gemel_status status = gemel_hight_start(work->ctx, GEMEL_HIGHT_CBC, GEMEL_ENCRYPT, key,
                                            key_length, zeros, 8, backend);
    if (status)
        return status;
    work->ctx->phase = HIGHT_CMAC;
    gemel_hight_blocks(work, GEMEL_ENCRYPT, zeros, work->ctx->pad, 1); /* L */
    return GEMEL_OK;
}

NEVER_INLINE void absorb(struct hight_work *work, const uint8_t *bytes, size_t length) {
    gemel_hight_ctx *ctx = work->ctx;
    for (size_t taken; length; bytes += taken, length -= taken) {
        if (ctx->used == 8) {
            gemel_hight_blocks(work, GEMEL_ENCRYPT, ctx->chain, ctx->chain, 1);
            ctx->used = 0;
        }
        if (MAX_HIGHT_LANES > 1 && !ctx->used && length > 8) {
            size_t blocks = smaller((length - 1) / 8, CHUNK_BLOCKS);
            gemel_hight_chain(work, bytes, secret_chunk(work, blocks), blocks);
            taken = 8 * blocks;
            continue;
        }
        taken = smaller(length, 8u - ctx->used);
        xor_bytes(ctx->chain + ctx->used, ctx->chain + ctx->used, bytes, taken);
        ctx->used = (uint8_t)(ctx->used + taken);
    }
}

NEVER_INLINE void write_tag(struct hight_work *work, uint8_t *tag, size_t tag_length) {
    gemel_hight_ctx *ctx = work->ctx;
    uint64_t subkey = doubled(load_be64(ctx->pad));
    if (ctx->used < 8) {
        ctx->chain[ctx->used] ^= 0x80;
        subkey = doubled(subkey);
    }
    store_be64(ctx->chain, load_be64(ctx->chain) ^ subkey);
    gemel_hight_blocks(work, GEMEL_ENCRYPT, ctx->chain, ctx->chain, 1);
    memcpy(tag, ctx->chain, tag_length);
    gemel_wipe(ctx, sizeof *ctx);
}

gemel_status gemel_hight_cmac_init(gemel_hight_cmac_ctx *ctx, const void *key, size_t key_length,
                                   const char *backend) {
    if (!ctx)
        return GEMEL_ERROR_NULL;
    struct hight_work work;
    begin_work(&work, &ctx->cipher);
    gemel_status status = start(&work, key, key_length, backend);
    end_work(&work);
    return status;
}

gemel_status gemel_hight_cmac_update(gemel_hight_cmac_ctx *ctx, const void *data, size_t length) {
    gemel_status status = check(ctx, data, length);
    if (status)
        return status;
    struct hight_work work;
    begin_work(&work, &ctx->cipher);
    absorb(&work, data, length);
    end_work(&work);
    return GEMEL_OK;
}

gemel_status gemel_hight_cmac_final(gemel_hight_cmac_ctx *ctx, void *tag, size_t tag_length) {
    gemel_status status = check(ctx, tag, tag_length);
    if (status)
        return status;
    if (!tag_length_fits(tag_length))
        return GEMEL_ERROR_LENGTH;
    struct hight_work work;
    begin_work(&work, &ctx->cipher);
    write_tag(&work, tag, tag_length);
    end_work(&work);
    return GEMEL_OK;
}

gemel_status gemel_hight_cmac(const void *key, size_t key_length, const void *data, size_t length,
                              void *tag, size_t tag_length, const char *backend) {
    if (missing(data, length) || missing(tag, tag_length))
        return GEMEL_ERROR_NULL;
    if (!tag_length_fits(tag_length))
        return GEMEL_ERROR_LENGTH;
    gemel_hight_ctx ctx;
    struct hight_work work;
    begin_work(&work, &ctx);
    gemel_status status = start(&work, key, key_length, backend);
    if (status)
        return status;
    absorb(&work, data, length);
    write_tag(&work, tag, tag_length);
    end_work(&work);
    return GEMEL_OK;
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
