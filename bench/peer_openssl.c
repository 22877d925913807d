/* OpenSSL's SHA-3 and SHA-2, with all set-up outside the measurement. */
#define OPENSSL_SUPPRESS_DEPRECATED /* the direct SHA-2 calls have the least overhead */
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "peer.h"

static void sha256(const uint8_t *in, size_t length, size_t count, uint8_t *out) {
    (void)count;
    SHA256_CTX ctx;
    SHA256_Init(&ctx);
    SHA256_Update(&ctx, in, length);
    SHA256_Final(out, &ctx);
}

static void sha512(const uint8_t *in, size_t length, size_t count, uint8_t *out) {
    (void)count;
    SHA512_CTX ctx;
    SHA512_Init(&ctx);
    SHA512_Update(&ctx, in, length);
    SHA512_Final(out, &ctx);
}

/* SHA-3 is offered only through EVP, whose start-up is too long to trace under an emulator. */
#ifndef SHA2_ONLY
static void sha3_256(const uint8_t *in, size_t length, size_t count, uint8_t *out) {
    static EVP_MD_CTX *ctx;
    if (!ctx) {
        ctx = EVP_MD_CTX_new();
        EVP_DigestInit_ex(ctx, EVP_sha3_256(), NULL);
    }
    for (size_t i = 0; i < count; i++) {
        EVP_DigestInit_ex(ctx, NULL, NULL);
        EVP_DigestUpdate(ctx, in + i * length, length);
        EVP_DigestFinal_ex(ctx, out + 32 * i, NULL);
    }
}

static void shake128_output(const uint8_t *in, size_t length, size_t count, uint8_t *out) {
    (void)count;
    static EVP_MD_CTX *ctx;
    if (!ctx) {
        ctx = EVP_MD_CTX_new();
        EVP_DigestInit_ex(ctx, EVP_shake128(), NULL);
    }
    EVP_DigestInit_ex(ctx, NULL, NULL);
    EVP_DigestUpdate(ctx, in, PEER_SEED_BYTES);
    EVP_DigestFinalXOF(ctx, out, length);
}
#endif

#define NAME "OpenSSL " OPENSSL_VERSION_STR

const struct gemel_peer *gemel_peers(void) {
    static const struct gemel_peer peers[] = {
#ifndef SHA2_ONLY
        {"sha3-256", NAME, sha3_256},
        {"sha3-256-many", NAME, sha3_256},
        {"shake128-output", NAME, shake128_output},
#endif
        {"sha-256", NAME, sha256},
        {"sha-512", NAME, sha512},
        {NULL, NULL, NULL},
    };
    return peers;
}
