/* The standard sponges: FIPS 202, SP 800-185, RFC 9861 and legacy Keccak-256. */
#include "scrub.h"
#include "sponge.h"

enum { KECCAK_SUFFIX = 0x01, CSHAKE_SUFFIX = 0x04, SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f };

static gemel_status describe(gemel_sponge_params *params, bool valid, unsigned security_bits,
                             unsigned rounds, unsigned suffix, unsigned digest_bits) {
    if (!params)
        return GEMEL_ERROR_NULL;
    if (!valid)
        return GEMEL_ERROR_PARAMETER;
    *params = (gemel_sponge_params){1600, 200 - security_bits / 4, rounds, suffix, digest_bits};
    return GEMEL_OK;
}

static bool security_valid(unsigned bits) {
    return bits == 128 || bits == 256;
}

gemel_status gemel_sha3_params(gemel_sponge_params *params, unsigned digest_bits) {
    bool valid =
        digest_bits == 224 || digest_bits == 256 || digest_bits == 384 || digest_bits == 512;
    return describe(params, valid, digest_bits, 24, SHA3_SUFFIX, digest_bits);
}

gemel_status gemel_keccak256_params(gemel_sponge_params *params) {
    return describe(params, true, 256, 24, KECCAK_SUFFIX, 256);
}

gemel_status gemel_shake_params(gemel_sponge_params *params, unsigned security_bits) {
    return describe(params, security_valid(security_bits), security_bits, 24, SHAKE_SUFFIX, 0);
}

gemel_status gemel_turboshake_params(gemel_sponge_params *params, unsigned security_bits,
                                     unsigned domain) {
    bool valid = security_valid(security_bits) && domain >= 0x01 && domain <= 0x7f;
    return describe(params, valid, security_bits, 12, domain, 0);
}

gemel_status gemel_sha3_init(gemel_sponge_ctx *ctx, unsigned digest_bits, const char *backend) {
    gemel_sponge_params params;
    gemel_status status = gemel_sha3_params(&params, digest_bits);
    return status ? status : gemel_sponge_init(ctx, &params, backend);
}

gemel_status gemel_keccak256_init(gemel_sponge_ctx *ctx, const char *backend) {
    gemel_sponge_params params;
    gemel_keccak256_params(&params);
    return gemel_sponge_init(ctx, &params, backend);
}

gemel_status gemel_shake_init(gemel_sponge_ctx *ctx, unsigned security_bits, const char *backend) {
    gemel_sponge_params params;
    gemel_status status = gemel_shake_params(&params, security_bits);
    return status ? status : gemel_sponge_init(ctx, &params, backend);
}

gemel_status gemel_turboshake_init(gemel_sponge_ctx *ctx, unsigned security_bits, unsigned domain,
                                   const char *backend) {
    gemel_sponge_params params;
    gemel_status status = gemel_turboshake_params(&params, security_bits, domain);
    return status ? status : gemel_sponge_init(ctx, &params, backend);
}

static void encode_string(gemel_sponge_ctx *ctx, const void *string, size_t length) {
    gemel_sponge_append_number(ctx, (uint64_t)length * 8, COUNT_ON_LEFT);
    gemel_sponge_absorb(ctx, string, length);
}

gemel_status gemel_cshake_init(gemel_sponge_ctx *ctx, unsigned security_bits,
                               const void *function_name, size_t function_name_length,
                               const void *customization, size_t customization_length,
                               const char *backend) {
    if (missing(function_name, function_name_length) ||
        missing(customization, customization_length))
        return GEMEL_ERROR_NULL;
    gemel_status status = gemel_shake_init(ctx, security_bits, backend);
    if (status || !(function_name_length || customization_length))
        return status;
    ctx->params.suffix = CSHAKE_SUFFIX;
    gemel_sponge_append_number(ctx, ctx->params.rate, COUNT_ON_LEFT);
    encode_string(ctx, function_name, function_name_length);
    encode_string(ctx, customization, customization_length);
    gemel_sponge_fill_block(ctx);
    return GEMEL_OK;
}

NEVER_INLINE gemel_status kmac_init(gemel_sponge_ctx *ctx, unsigned security_bits,
                                    const uint8_t *key, uint64_t key_bits,
                                    const void *customization, size_t customization_length,
                                    uint64_t tag_bits, const char *backend) {
    if (key_bits && !key)
        return GEMEL_ERROR_NULL;
    gemel_status status = gemel_cshake_init(ctx, security_bits, "KMAC", 4, customization,
                                            customization_length, backend);
    if (status)
        return status;
    ctx->family = GEMEL_STATE_KMAC;
    ctx->params.digest_bits = tag_bits;
    gemel_sponge_append_number(ctx, ctx->params.rate, COUNT_ON_LEFT);
    gemel_sponge_append_number(ctx, key_bits, COUNT_ON_LEFT);
    gemel_sponge_absorb(ctx, key, (size_t)(key_bits / 8));
    if (key_bits % 8)
        gemel_sponge_append_bits(ctx, key[key_bits / 8], key_bits % 8);
    gemel_sponge_fill_block(ctx);
    return GEMEL_OK;
}

static bool too_long_for_bits(size_t key_length, size_t tag_length) {
    return ((uint64_t)key_length | tag_length) >> 61;
}

ALWAYS_INLINE gemel_status scrubbed(gemel_status status, const gemel_sponge_ctx *ctx) {
    if (!status)
        scrub(gemel_kernels[ctx->kernel].stack);
    return status;
}

gemel_status gemel_kmac_init(gemel_sponge_ctx *ctx, unsigned security_bits, const void *key,
                             size_t key_length, const void *customization,
                             size_t customization_length, size_t tag_length, const char *backend) {
    if (too_long_for_bits(key_length, tag_length))
        return GEMEL_ERROR_LENGTH;
    return scrubbed(kmac_init(ctx, security_bits, key, (uint64_t)key_length * 8, customization,
                              customization_length, (uint64_t)tag_length * 8, backend),
                    ctx);
}

gemel_status gemel_kmac_init_bits(gemel_sponge_ctx *ctx, unsigned security_bits, const void *key,
                                  size_t key_bits, const void *customization,
                                  size_t customization_length, size_t tag_bits,
                                  const char *backend) {
    return scrubbed(kmac_init(ctx, security_bits, key, key_bits, customization,
                              customization_length, tag_bits, backend),
                    ctx);
}

gemel_status gemel_sha3(unsigned digest_bits, const void *data, size_t length, void *digest,
                        const char *backend) {
    gemel_sponge_params params;
    gemel_status status = gemel_sha3_params(&params, digest_bits);
    return status ? status : gemel_sponge(&params, data, length, digest, digest_bits / 8, backend);
}

gemel_status gemel_keccak256(const void *data, size_t length, void *digest, const char *backend) {
    gemel_sponge_params params;
    gemel_keccak256_params(&params);
    return gemel_sponge(&params, data, length, digest, 32, backend);
}

gemel_status gemel_shake(unsigned security_bits, const void *data, size_t length, void *output,
                         size_t output_length, const char *backend) {
    gemel_sponge_params params;
    gemel_status status = gemel_shake_params(&params, security_bits);
    return status ? status : gemel_sponge(&params, data, length, output, output_length, backend);
}

gemel_status gemel_turboshake(unsigned security_bits, unsigned domain, const void *data,
                              size_t length, void *output, size_t output_length,
                              const char *backend) {
    gemel_sponge_params params;
    gemel_status status = gemel_turboshake_params(&params, security_bits, domain);
    return status ? status : gemel_sponge(&params, data, length, output, output_length, backend);
}

gemel_status gemel_cshake(unsigned security_bits, const void *function_name,
                          size_t function_name_length, const void *customization,
                          size_t customization_length, const void *data, size_t length,
                          void *output, size_t output_length, const char *backend) {
    gemel_sponge_ctx ctx;
    gemel_status status =
        gemel_cshake_init(&ctx, security_bits, function_name, function_name_length, customization,
                          customization_length, backend);
    return gemel_sponge_complete(status, &ctx, data, length, output, output_length);
}

gemel_status gemel_kmac(unsigned security_bits, const void *key, size_t key_length,
                        const void *customization, size_t customization_length, const void *data,
                        size_t length, void *tag, size_t tag_length, const char *backend) {
    if (!tag_length || too_long_for_bits(key_length, tag_length))
        return GEMEL_ERROR_LENGTH;
    if (missing(data, length) || !tag) /* now, so that nothing fails once the key is in */
        return GEMEL_ERROR_NULL;
    gemel_sponge_ctx ctx;
    gemel_status status =
        kmac_init(&ctx, security_bits, key, (uint64_t)key_length * 8, customization,
                  customization_length, (uint64_t)tag_length * 8, backend);
    status = gemel_sponge_complete(status, &ctx, data, length, tag, tag_length);
    scrub(0); /* the sponge's own scrub began below where kmac_init's frame was */
    return status;
}
