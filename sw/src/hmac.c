/* HMAC (RFC 2104): the construction, and then the calls that apply it to LSH and to SHA-3. */
#include "context.h"
#include "scrub.h"

enum { MAX_BLOCK_BYTES = GEMEL_LSH_MAX_BLOCK_BYTES, MAX_DIGEST_BYTES = GEMEL_LSH_MAX_DIGEST_BYTES };

/* A hash, and HMAC's two contexts of it. The public calls check all that could fail in them. */
struct hmac {
    void *inner, *outer;
    size_t ctx_bytes, block_bytes, digest_bytes, kernel_stack;
    gemel_status (*update)(void *ctx, const void *data, size_t length);
    gemel_status (*final)(void *ctx, void *digest, size_t length);
};

/* Every block is whole words. Single bytes would take longer than the hash of a short message. */
static void absorb_key(const struct hmac *h, void *ctx, uint8_t *key, uint8_t mask) {
    for (size_t i = 0; i < h->block_bytes; i += 8)
        store_le(key + i, load_le(key + i, 8) ^ mask * UINT64_C(0x0101010101010101), 8);
    h->update(ctx, key, h->block_bytes);
}

/* The inner context has just been initialised. */
NEVER_INLINE void set_key(const struct hmac *h, const void *key, size_t key_length) {
    enum { IPAD = 0x36, OPAD = 0x5c };
    uint8_t padded[MAX_BLOCK_BYTES] = {0};
    if (key_length > h->block_bytes) {
        memcpy(h->outer, h->inner, h->ctx_bytes);
        h->update(h->outer, key, key_length);
        h->final(h->outer, padded, h->digest_bytes);
    } else if (key_length) {
        memcpy(padded, key, key_length);
    }
    memcpy(h->outer, h->inner, h->ctx_bytes);
    absorb_key(h, h->inner, padded, IPAD);
    absorb_key(h, h->outer, padded, IPAD ^ OPAD);
    gemel_wipe(padded, sizeof padded);
}

NEVER_INLINE void write_tag(const struct hmac *h, void *tag, size_t tag_length) {
    uint8_t digest[MAX_DIGEST_BYTES];
    h->final(h->inner, digest, h->digest_bytes);
    h->update(h->outer, digest, h->digest_bytes);
    h->final(h->outer, digest, h->digest_bytes);
    memcpy(tag, digest, tag_length);
    gemel_wipe(digest, sizeof digest);
}

/* The buffers of those two lie between the public call and the library's usual frames. */
ALWAYS_INLINE void scrub_below(const struct hmac *h) {
    scrub(MAX_BLOCK_BYTES + h->kernel_stack);
}

static bool tag_length_fits(const struct hmac *h, size_t length) {
    return length >= 1 && length <= h->digest_bytes;
}

static gemel_status start(struct hmac h, const void *key, size_t key_length) {
    set_key(&h, key, key_length);
    scrub_below(&h);
    return GEMEL_OK;
}

static gemel_status finish(struct hmac h, void *tag, size_t tag_length) {
    if (!tag_length_fits(&h, tag_length))
        return GEMEL_ERROR_LENGTH;
    write_tag(&h, tag, tag_length);
    scrub_below(&h);
    return GEMEL_OK;
}

static gemel_status at_once(struct hmac h, const void *key, size_t key_length, const void *data,
                            size_t length, void *tag, size_t tag_length) {
    if (missing(key, key_length) || missing(data, length) || !tag)
        return GEMEL_ERROR_NULL;
    if (!tag_length_fits(&h, tag_length))
        return GEMEL_ERROR_LENGTH;
    set_key(&h, key, key_length);
    h.update(h.inner, data, length);
    write_tag(&h, tag, tag_length);
    scrub_below(&h);
    return GEMEL_OK;
}

/* After an update of `length` bytes. It has run the kernel if fewer than those now wait. */
ALWAYS_INLINE gemel_status scrubbed(uint8_t kernel, size_t waiting, size_t length) {
    scrub(waiting < length ? gemel_kernels[kernel].stack : 0);
    return GEMEL_OK;
}

static gemel_status lsh_update(void *ctx, const void *data, size_t length) {
    return gemel_lsh_update(ctx, data, length);
}

static gemel_status lsh_final(void *ctx, void *digest, size_t length) {
    return gemel_lsh_final(ctx, digest, length);
}

static struct hmac over_lsh(gemel_lsh_hmac_ctx *ctx) {
    return (struct hmac){.inner = &ctx->inner,
                         .outer = &ctx->outer,
                         .ctx_bytes = sizeof ctx->inner,
                         .block_bytes = 32u * ctx->inner.word_bytes,
                         .digest_bytes = (ctx->inner.digest_bits + 7u) / 8,
                         .kernel_stack = gemel_kernels[ctx->inner.kernel].stack,
                         .update = lsh_update,
                         .final = lsh_final};
}

gemel_status gemel_lsh_hmac_init(gemel_lsh_hmac_ctx *ctx, unsigned word_bits, unsigned digest_bits,
                                 const void *key, size_t key_length, const char *backend) {
    if (!ctx || missing(key, key_length))
        return GEMEL_ERROR_NULL;
    gemel_status status = gemel_lsh_init(&ctx->inner, word_bits, digest_bits, backend);
    return status ? status : start(over_lsh(ctx), key, key_length);
}

gemel_status gemel_lsh_hmac_update(gemel_lsh_hmac_ctx *ctx, const void *data, size_t length) {
    gemel_status status = ctx ? gemel_lsh_update(&ctx->inner, data, length) : GEMEL_ERROR_NULL;
    return status ? status : scrubbed(ctx->inner.kernel, ctx->inner.filled, length);
}

gemel_status gemel_lsh_hmac_update_bits(gemel_lsh_hmac_ctx *ctx, const void *data, size_t bits) {
    gemel_status status = ctx ? gemel_lsh_update_bits(&ctx->inner, data, bits) : GEMEL_ERROR_NULL;
    return status ? status : scrubbed(ctx->inner.kernel, ctx->inner.filled, bits / 8);
}

gemel_status gemel_lsh_hmac_final(gemel_lsh_hmac_ctx *ctx, void *tag, size_t tag_length) {
    if (!ctx || !tag)
        return GEMEL_ERROR_NULL;
    if (ctx->inner.phase != LSH_ABSORBING || ctx->outer.phase != LSH_ABSORBING)
        return GEMEL_ERROR_CONTEXT;
    return finish(over_lsh(ctx), tag, tag_length);
}

gemel_status gemel_lsh_hmac(unsigned word_bits, unsigned digest_bits, const void *key,
                            size_t key_length, const void *data, size_t length, void *tag,
                            size_t tag_length, const char *backend) {
    gemel_lsh_hmac_ctx ctx;
    gemel_status status = gemel_lsh_init(&ctx.inner, word_bits, digest_bits, backend);
    return status ? status
                  : at_once(over_lsh(&ctx), key, key_length, data, length, tag, tag_length);
}

static gemel_status sponge_update(void *ctx, const void *data, size_t length) {
    return gemel_sponge_update(ctx, data, length);
}

static gemel_status sponge_final(void *ctx, void *digest, size_t length) {
    return gemel_sponge_final(ctx, digest, length);
}

/* FIPS 202, section 7: HMAC's block is the rate. */
static struct hmac over_sha3(gemel_sha3_hmac_ctx *ctx) {
    return (struct hmac){.inner = &ctx->inner,
                         .outer = &ctx->outer,
                         .ctx_bytes = sizeof ctx->inner,
                         .block_bytes = ctx->inner.params.rate,
                         .digest_bytes = (size_t)(ctx->inner.params.digest_bits / 8),
                         .kernel_stack = gemel_kernels[ctx->inner.kernel].stack,
                         .update = sponge_update,
                         .final = sponge_final};
}

gemel_status gemel_sha3_hmac_init(gemel_sha3_hmac_ctx *ctx, unsigned digest_bits, const void *key,
                                  size_t key_length, const char *backend) {
    if (!ctx || missing(key, key_length))
        return GEMEL_ERROR_NULL;
    gemel_status status = gemel_sha3_init(&ctx->inner, digest_bits, backend);
    return status ? status : start(over_sha3(ctx), key, key_length);
}

gemel_status gemel_sha3_hmac_update(gemel_sha3_hmac_ctx *ctx, const void *data, size_t length) {
    gemel_status status = ctx ? gemel_sponge_update(&ctx->inner, data, length) : GEMEL_ERROR_NULL;
    return status ? status : scrubbed(ctx->inner.kernel, ctx->inner.position, length);
}

gemel_status gemel_sha3_hmac_update_bits(gemel_sha3_hmac_ctx *ctx, const void *data, size_t bits) {
    gemel_status status =
        ctx ? gemel_sponge_update_bits(&ctx->inner, data, bits) : GEMEL_ERROR_NULL;
    return status ? status : scrubbed(ctx->inner.kernel, ctx->inner.position, bits / 8);
}

gemel_status gemel_sha3_hmac_final(gemel_sha3_hmac_ctx *ctx, void *tag, size_t tag_length) {
    if (!ctx || !tag)
        return GEMEL_ERROR_NULL;
    if (ctx->inner.phase != SPONGE_ABSORBING || ctx->outer.phase != SPONGE_ABSORBING)
        return GEMEL_ERROR_CONTEXT;
    return finish(over_sha3(ctx), tag, tag_length);
}

gemel_status gemel_sha3_hmac(unsigned digest_bits, const void *key, size_t key_length,
                             const void *data, size_t length, void *tag, size_t tag_length,
                             const char *backend) {
    gemel_sha3_hmac_ctx ctx;
    gemel_status status = gemel_sha3_init(&ctx.inner, digest_bits, backend);
    return status ? status
                  : at_once(over_sha3(&ctx), key, key_length, data, length, tag, tag_length);
}
