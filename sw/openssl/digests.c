/* The six LSH variants of KS X 3262, as OpenSSL digests. */
#include <string.h>

#include "provider.h"

struct digest {
    unsigned word_bits, digest_bits;
    bool started; /* and not yet finished, which wipes the context */
    gemel_lsh_ctx lsh;
};

/* OpenSSL's HMAC copies and frees four contexts for each tag, which is much of PBKDF2's time. So
 * this leaves out the unused part of the block. */
static void *copy_digest(void *digest) {
    enum { BLOCK = offsetof(struct digest, lsh.block), REST = BLOCK + GEMEL_LSH_MAX_BLOCK_BYTES };
    const struct digest *d = digest;
    char *copy = OPENSSL_malloc(sizeof *d);
    if (!copy)
        return NULL;
    memcpy(copy, d, BLOCK);
    if (d->lsh.filled)
        memcpy(copy + BLOCK, d->lsh.block, d->lsh.filled);
    memcpy(copy + REST, (const char *)d + REST, sizeof *d - REST);
    return copy;
}

static void *new_digest(unsigned word_bits, unsigned digest_bits) {
    return copy_digest(&(struct digest){.word_bits = word_bits, .digest_bits = digest_bits});
}

static void free_digest(void *digest) {
    struct digest *d = digest;
    if (d && d->started)
        gemel_wipe(&d->lsh, sizeof d->lsh); /* OPENSSL_cleanse stores a word at a time */
    OPENSSL_free(d);
}

static int init(void *context, const OSSL_PARAM params[]) {
    struct digest *d = context;
    (void)params;
    d->started = true;
    return succeeded(gemel_lsh_init(&d->lsh, d->word_bits, d->digest_bits, NULL));
}

static int update(void *context, const unsigned char *data, size_t length) {
    struct digest *d = context;
    return succeeded(gemel_lsh_update(&d->lsh, data, length));
}

static int final(void *context, unsigned char *out, size_t *written, size_t capacity) {
    struct digest *d = context;
    if (capacity < d->digest_bits / 8)
        return FAIL(OUTPUT_BUFFER_TOO_SMALL);
    *written = d->digest_bits / 8;
    gemel_status status = gemel_lsh_final(&d->lsh, out, *written);
    d->started = status != GEMEL_OK;
    return succeeded(status);
}

static const OSSL_PARAM *gettable_params(void *provider) {
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, NULL),
        OSSL_PARAM_int(OSSL_DIGEST_PARAM_XOF, NULL),
        OSSL_PARAM_END,
    };
    return (void)provider, params;
}

static int describe(OSSL_PARAM params[], unsigned word_bits, unsigned digest_bits) {
    return answer(params, OSSL_DIGEST_PARAM_BLOCK_SIZE, 4 * word_bits) &&
           answer(params, OSSL_DIGEST_PARAM_SIZE, digest_bits / 8) &&
           answer(params, OSSL_DIGEST_PARAM_XOF, 0);
}

/* OpenSSL does not tell these two functions which algorithm they serve, so each has its own. */
#define DIGEST(name, word_bits, digest_bits)                                                       \
    static void *new_##name(void *provider) {                                                      \
        return (void)provider, new_digest(word_bits, digest_bits);                                 \
    }                                                                                              \
    static int describe_##name(OSSL_PARAM params[]) {                                              \
        return describe(params, word_bits, digest_bits);                                           \
    }                                                                                              \
    static const OSSL_DISPATCH name[] = {                                                          \
        FUNCTION(DIGEST_NEWCTX, new_##name),                                                       \
        FUNCTION(DIGEST_GET_PARAMS, describe_##name),                                              \
        FUNCTION(DIGEST_GETTABLE_PARAMS, gettable_params),                                         \
        FUNCTION(DIGEST_DUPCTX, copy_digest),                                                      \
        FUNCTION(DIGEST_FREECTX, free_digest),                                                     \
        FUNCTION(DIGEST_INIT, init),                                                               \
        FUNCTION(DIGEST_UPDATE, update),                                                           \
        FUNCTION(DIGEST_FINAL, final),                                                             \
        {0, NULL},                                                                                 \
    }

DIGEST(lsh_256_224, 32, 224);
DIGEST(lsh_256_256, 32, 256);
DIGEST(lsh_512_224, 64, 224);
DIGEST(lsh_512_256, 64, 256);
DIGEST(lsh_512_384, 64, 384);
DIGEST(lsh_512_512, 64, 512);

const OSSL_ALGORITHM gemel_provider_digests[] = {
    {"LSH-256-224", PROPERTIES, lsh_256_224, NULL},
    {"LSH-256-256:LSH-256", PROPERTIES, lsh_256_256, NULL},
    {"LSH-512-224", PROPERTIES, lsh_512_224, NULL},
    {"LSH-512-256", PROPERTIES, lsh_512_256, NULL},
    {"LSH-512-384", PROPERTIES, lsh_512_384, NULL},
    {"LSH-512-512:LSH-512", PROPERTIES, lsh_512_512, NULL},
    {NULL, NULL, NULL, NULL},
};
