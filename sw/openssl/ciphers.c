/* HIGHT's modes as OpenSSL ciphers. This adds what EVP expects and the library leaves out: a key
 * and an IV that arrive separately and, for ECB and CBC, input in pieces of any size and PKCS #7
 * padding.
 */
#include <openssl/evp.h>
#include <string.h>

#include "cipher.h"

static bool takes_whole_blocks(gemel_hight_mode mode) {
    return mode == GEMEL_HIGHT_ECB || mode == GEMEL_HIGHT_CBC;
}

static size_t iv_length(gemel_hight_mode mode) {
    return mode == GEMEL_HIGHT_ECB ? 0 : BLOCK;
}

static bool started(const struct cipher *c) {
    return c->has_key && (c->has_iv || c->mode == GEMEL_HIGHT_ECB);
}

/* The IV that would go on from here. The provider is built with the library, so it may look. */
static const uint8_t *next_iv(const struct cipher *c) {
    return started(c) ? c->hight.chain : c->iv;
}

static void *copy_cipher(void *cipher) {
    return OPENSSL_memdup(cipher, sizeof(struct cipher));
}

static void *new_cipher(gemel_hight_mode mode) {
    return copy_cipher(&(struct cipher){.mode = mode, .padding = 1});
}

static void free_cipher(void *cipher) {
    OPENSSL_clear_free(cipher, sizeof(struct cipher));
}

static int take(const OSSL_PARAM params[], const char *name, unsigned *value) {
    const OSSL_PARAM *given = OSSL_PARAM_locate_const(params, name);
    return !given || OSSL_PARAM_get_uint(given, value) || FAIL(FAILED_TO_GET_PARAMETER);
}

/* For a setting of OpenSSL's own ciphers that has only one possible value here. */
static int insist(const OSSL_PARAM params[], const char *name, unsigned only) {
    unsigned value = only;
    if (!take(params, name, &value))
        return 0;
    if (value != only)
        ERR_raise_data(ERR_LIB_PROV, PROV_R_NOT_SUPPORTED, "%s=%u", name, value);
    return value == only;
}

static int set_ctx_params(void *context, const OSSL_PARAM params[]) {
    struct cipher *c = context;
    return insist(params, OSSL_CIPHER_PARAM_KEYLEN, KEY) &&
           insist(params, OSSL_CIPHER_PARAM_NUM, c->hight.used) &&
           insist(params, OSSL_CIPHER_PARAM_TLS_VERSION, 0) &&
           take(params, OSSL_CIPHER_PARAM_PADDING, &c->padding) &&
           take(params, OSSL_CIPHER_PARAM_USE_BITS, &c->lengths_in_bits);
}

int gemel_cipher_init(struct cipher *c, gemel_direction direction, const uint8_t *key,
                      size_t key_length, const uint8_t *iv, size_t given_iv_length,
                      const OSSL_PARAM params[]) {
    if (key && key_length != KEY)
        return FAIL(INVALID_KEY_LENGTH);
    if (iv && given_iv_length != iv_length(c->mode))
        return FAIL(INVALID_IV_LENGTH);
    /* As in OpenSSL's own ciphers, having no new IV restarts each mode but CTR, which counts on. */
    if (iv)
        memmove(c->iv, iv, given_iv_length);
    else if (c->mode == GEMEL_HIGHT_CTR)
        memmove(c->iv, next_iv(c), BLOCK);
    if (key)
        memcpy(c->key, key, KEY);
    c->has_iv |= iv != NULL;
    c->has_key |= key != NULL;
    c->direction = direction;
    c->held_bytes = 0;
    if (started(c) && !succeeded(gemel_hight_init(&c->hight, c->mode, direction, c->key, KEY, c->iv,
                                                  iv_length(c->mode), NULL)))
        return 0;
    return set_ctx_params(c, params);
}

static int encrypt_init(void *context, const uint8_t *key, size_t key_length, const uint8_t *iv,
                        size_t given_iv_length, const OSSL_PARAM params[]) {
    return gemel_cipher_init(context, GEMEL_ENCRYPT, key, key_length, iv, given_iv_length, params);
}

static int decrypt_init(void *context, const uint8_t *key, size_t key_length, const uint8_t *iv,
                        size_t given_iv_length, const OSSL_PARAM params[]) {
    return gemel_cipher_init(context, GEMEL_DECRYPT, key, key_length, iv, given_iv_length, params);
}

static int ready(const struct cipher *c) {
    if (!c->has_key)
        return FAIL(NO_KEY_SET);
    if (!started(c))
        ERR_raise_data(ERR_LIB_PROV, PROV_R_INVALID_IV_LENGTH, "no IV has been set");
    return started(c);
}

/* OpenSSL's CTR-DRBG takes any cipher for one with 16-byte blocks, and over HIGHT would output half
 * of its next key. It never says who is asking, but it always begins by encrypting the 16-byte
 * counters 1 and 2 in one call, under a key of zeros. */
static bool starts_a_ctr_drbg(const struct cipher *c, const uint8_t *in, size_t length) {
    static const uint8_t zeros[KEY], counters[32] = {[15] = 1, [31] = 2};
    return c->mode == GEMEL_HIGHT_ECB && c->direction == GEMEL_ENCRYPT &&
           length == sizeof counters &&
           !(CRYPTO_memcmp(c->key, zeros, KEY) | CRYPTO_memcmp(in, counters, length));
}

int gemel_cipher_run(void *context, uint8_t *out, size_t *written, size_t capacity,
                     const uint8_t *in, size_t length) {
    struct cipher *c = context;
    if (!ready(c))
        return 0;
    if (capacity < length)
        return FAIL(OUTPUT_BUFFER_TOO_SMALL);
    if (starts_a_ctr_drbg(c, in, length)) {
        ERR_raise_data(ERR_LIB_PROV, PROV_R_NOT_SUPPORTED, "CTR-DRBG needs a 128-bit block");
        return 0;
    }
    *written = length;
    if (c->mode == GEMEL_HIGHT_CFB1 && c->lengths_in_bits)
        return succeeded(gemel_hight_update_bits(&c->hight, in, out, length));
    return succeeded(gemel_hight_update(&c->hight, in, out, length));
}

static int update(void *context, uint8_t *out, size_t *written, size_t capacity, const uint8_t *in,
                  size_t length) {
    struct cipher *c = context;
    if (!takes_whole_blocks(c->mode) || !length)
        return gemel_cipher_run(c, out, written, capacity, in, length);
    if (!ready(c))
        return 0;
    size_t total = c->held_bytes + length;
    size_t kept =
        c->padding && c->direction == GEMEL_DECRYPT ? (total - 1) % BLOCK + 1 : total % BLOCK;
    size_t now = total - kept;
    if (!now) {
        memcpy(c->held + c->held_bytes, in, length);
        c->held_bytes = total;
        *written = 0;
        return 1;
    }
    if (capacity < now)
        return FAIL(OUTPUT_BUFFER_TOO_SMALL);
    /* The blocks are gathered in `out`. In this order, `in` may overlap it in any way. */
    uint8_t rest[BLOCK];
    memcpy(rest, in + length - kept, kept);
    memmove(out + c->held_bytes, in, length - kept);
    memcpy(out, c->held, c->held_bytes);
    memcpy(c->held, rest, kept);
    c->held_bytes = kept;
    gemel_wipe(rest, sizeof rest);
    return gemel_cipher_run(c, out, written, capacity, out, now);
}

/* The length of a block's padding, or 0 if it has none, in time that does not depend on it. */
static size_t padding_length(const uint8_t block[BLOCK]) {
    uint32_t count = block[BLOCK - 1], wrong = (BLOCK - count) >> 8;
    for (uint32_t i = 0; i < BLOCK; i++) {
        uint32_t within_padding = (i - count) >> 8;
        wrong |= within_padding & (block[BLOCK - 1 - i] ^ count);
    }
    return count & (wrong - 1) >> 24;
}

static int final(void *context, uint8_t *out, size_t *written, size_t capacity) {
    struct cipher *c = context;
    *written = 0;
    if (!ready(c))
        return 0;
    if (!takes_whole_blocks(c->mode) || (!c->padding && !c->held_bytes))
        return 1;
    if (c->padding && c->direction == GEMEL_ENCRYPT)
        memset(c->held + c->held_bytes, (int)(BLOCK - c->held_bytes), BLOCK - c->held_bytes);
    else if (c->held_bytes != BLOCK)
        return FAIL(WRONG_FINAL_BLOCK_LENGTH);
    if (capacity < BLOCK)
        return FAIL(OUTPUT_BUFFER_TOO_SMALL);
    c->held_bytes = 0;
    if (!succeeded(gemel_hight_update(&c->hight, c->held, c->held, BLOCK)))
        return 0;
    size_t length = BLOCK;
    if (c->padding && c->direction == GEMEL_DECRYPT) {
        length -= padding_length(c->held);
        if (length == BLOCK)
            return FAIL(BAD_DECRYPT);
    }
    memcpy(out, c->held, length);
    *written = length;
    return 1;
}

static int answer_iv(OSSL_PARAM params[], const char *name, const uint8_t *iv, size_t length) {
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, name);
    if (!asked)
        return 1;
    bool by_pointer = asked->data_type == OSSL_PARAM_OCTET_PTR;
    return (by_pointer ? OSSL_PARAM_set_octet_ptr : OSSL_PARAM_set_octet_string)(asked, iv,
                                                                                 length) ||
           FAIL(FAILED_TO_SET_PARAMETER);
}

static int get_ctx_params(void *context, OSSL_PARAM params[]) {
    const struct cipher *c = context;
    return answer(params, OSSL_CIPHER_PARAM_KEYLEN, KEY) &&
           answer(params, OSSL_CIPHER_PARAM_IVLEN, iv_length(c->mode)) &&
           answer(params, OSSL_CIPHER_PARAM_PADDING, c->padding) &&
           answer(params, OSSL_CIPHER_PARAM_NUM, c->hight.used) &&
           answer_iv(params, OSSL_CIPHER_PARAM_IV, c->iv, iv_length(c->mode)) &&
           answer_iv(params, OSSL_CIPHER_PARAM_UPDATED_IV, next_iv(c), iv_length(c->mode));
}

static int describe(OSSL_PARAM params[], gemel_hight_mode mode, unsigned evp_mode) {
    return answer(params, OSSL_CIPHER_PARAM_MODE, evp_mode) &&
           answer(params, OSSL_CIPHER_PARAM_KEYLEN, KEY) &&
           answer(params, OSSL_CIPHER_PARAM_IVLEN, iv_length(mode)) &&
           answer(params, OSSL_CIPHER_PARAM_BLOCK_SIZE, takes_whole_blocks(mode) ? BLOCK : 1);
}

static const OSSL_PARAM *gettable_params(void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_MODE, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_END,
    };
    return (void)provider, params;
}

static const OSSL_PARAM *gettable_ctx_params(void *context, void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, NULL),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_IV, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, NULL, 0),
        OSSL_PARAM_END,
    };
    return (void)context, (void)provider, params;
}

static const OSSL_PARAM *settable_ctx_params(void *context, void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, NULL),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_USE_BITS, NULL),
        OSSL_PARAM_END,
    };
    return (void)context, (void)provider, params;
}

/* OpenSSL does not tell these two functions which algorithm they serve, so each has its own. */
#define CIPHER(name, mode, evp_mode)                                                               \
    static void *new_##name(void *provider) {                                                      \
        return (void)provider, new_cipher(mode);                                                   \
    }                                                                                              \
    static int describe_##name(OSSL_PARAM params[]) {                                              \
        return describe(params, mode, evp_mode);                                                   \
    }                                                                                              \
    static const OSSL_DISPATCH name[] = {                                                          \
        FUNCTION(CIPHER_NEWCTX, new_##name),                                                       \
        FUNCTION(CIPHER_GET_PARAMS, describe_##name),                                              \
        FUNCTION(CIPHER_DUPCTX, copy_cipher),                                                      \
        FUNCTION(CIPHER_FREECTX, free_cipher),                                                     \
        FUNCTION(CIPHER_ENCRYPT_INIT, encrypt_init),                                               \
        FUNCTION(CIPHER_DECRYPT_INIT, decrypt_init),                                               \
        FUNCTION(CIPHER_UPDATE, update),                                                           \
        FUNCTION(CIPHER_FINAL, final),                                                             \
        FUNCTION(CIPHER_CIPHER, gemel_cipher_run),                                                 \
        FUNCTION(CIPHER_GET_CTX_PARAMS, get_ctx_params),                                           \
        FUNCTION(CIPHER_SET_CTX_PARAMS, set_ctx_params),                                           \
        FUNCTION(CIPHER_GETTABLE_PARAMS, gettable_params),                                         \
        FUNCTION(CIPHER_GETTABLE_CTX_PARAMS, gettable_ctx_params),                                 \
        FUNCTION(CIPHER_SETTABLE_CTX_PARAMS, settable_ctx_params),                                 \
        {0, NULL},                                                                                 \
    }

CIPHER(ecb, GEMEL_HIGHT_ECB, EVP_CIPH_ECB_MODE);
CIPHER(cbc, GEMEL_HIGHT_CBC, EVP_CIPH_CBC_MODE);
CIPHER(cfb1, GEMEL_HIGHT_CFB1, EVP_CIPH_CFB_MODE);
CIPHER(cfb8, GEMEL_HIGHT_CFB8, EVP_CIPH_CFB_MODE);
CIPHER(cfb32, GEMEL_HIGHT_CFB32, EVP_CIPH_CFB_MODE);
CIPHER(cfb64, GEMEL_HIGHT_CFB64, EVP_CIPH_CFB_MODE);
CIPHER(ofb, GEMEL_HIGHT_OFB, EVP_CIPH_OFB_MODE);
CIPHER(ctr, GEMEL_HIGHT_CTR, EVP_CIPH_CTR_MODE);

const OSSL_ALGORITHM gemel_provider_ciphers[] = {
    {"HIGHT-ECB", PROPERTIES, ecb, NULL},
    {"HIGHT-CBC", PROPERTIES, cbc, NULL},
    {"HIGHT-CFB1", PROPERTIES, cfb1, NULL},
    {"HIGHT-CFB8", PROPERTIES, cfb8, NULL},
    {"HIGHT-CFB32", PROPERTIES, cfb32, NULL},
    {"HIGHT-CFB64:HIGHT-CFB", PROPERTIES, cfb64, NULL},
    {"HIGHT-OFB", PROPERTIES, ofb, NULL},
    {"HIGHT-CTR", PROPERTIES, ctr, NULL},
    {NULL, NULL, NULL, NULL},
};
