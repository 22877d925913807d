/* What the `openssl` command cannot reach. With no argument, this checks the provider's ciphers and
 * digests through EVP. With `DRBG DIGEST`, it prints what that generator makes of a fixed seed. */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gemel.h"

#define MUST(condition) must(condition, #condition, __LINE__)
#define REFUSED(call) (MUST(!(call) && ERR_peek_error()), ERR_clear_error())

enum { LONGEST = 43 };
static const uint8_t key[16] = "sixteen byte key", iv[8] = "eight by";
static const uint8_t message[LONGEST] = "The quick brown fox jumps over the lazy dog";
static const char *const cipher_names[] = {"HIGHT-ECB",   "HIGHT-CBC", "HIGHT-CFB1", "HIGHT-CFB8",
                                           "HIGHT-CFB32", "HIGHT-CFB", "HIGHT-OFB",  "HIGHT-CTR"};
static const char *subject;

static void must(int holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed on %s: %s\n", __FILE__, line, subject, what);
        ERR_print_errors_fp(stderr);
        exit(1);
    }
}

static EVP_CIPHER_CTX *start(gemel_hight_mode mode, int encrypt, const uint8_t *k,
                             const uint8_t *v) {
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, subject = cipher_names[mode], "provider=gemel");
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    MUST(cipher && EVP_CipherInit_ex2(ctx, cipher, k, v, encrypt, NULL));
    EVP_CIPHER_free(cipher);
    return ctx;
}

static void encrypt_directly(gemel_hight_mode mode, const uint8_t *in, uint8_t *out, int length) {
    MUST(!gemel_hight(mode, GEMEL_ENCRYPT, key, 16, iv, mode == GEMEL_HIGHT_ECB ? 0 : 8, in, out,
                      length, NULL));
}

/* Each piece is worked on in place, and by a new copy of the context. */
static int in_pieces(EVP_CIPHER_CTX *ctx, const uint8_t *in, int length, int piece, uint8_t *out) {
    int total = 0, written;
    for (int done = 0; done < length; done += piece, total += written) {
        EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
        MUST(EVP_CIPHER_CTX_copy(copy, ctx));
        EVP_CIPHER_CTX_free(ctx);
        ctx = copy;
        int n = length - done < piece ? length - done : piece;
        memcpy(out + total, in + done, n);
        MUST(EVP_CipherUpdate(ctx, out + total, &written, out + total, n));
    }
    MUST(EVP_CipherFinal_ex(ctx, out + total, &written));
    EVP_CIPHER_CTX_free(ctx);
    return total + written;
}

static void check_streaming(gemel_hight_mode mode, int length, int piece) {
    uint8_t expected[LONGEST + 8], out[LONGEST + 16];
    int padding = mode <= GEMEL_HIGHT_CBC ? 8 - length % 8 : 0, padded = length + padding;
    memcpy(expected, message, length);
    memset(expected + length, padding, padding);
    encrypt_directly(mode, expected, expected, padded);
    MUST(in_pieces(start(mode, 1, key, iv), message, length, piece, out) == padded);
    MUST(!memcmp(out, expected, padded));
    MUST(in_pieces(start(mode, 0, key, iv), expected, padded, piece, out) == length);
    MUST(!memcmp(out, message, length));
}

/* Every last byte, with each other byte of the block wrong in turn. */
static void check_padding(void) {
    for (int count = 0; count < 256; count++) {
        for (int spoilt = -1; spoilt < 7; spoilt++) {
            uint8_t block[8], out[16];
            int written;
            memset(block, count, 8);
            if (spoilt >= 0)
                block[spoilt] ^= 1 << spoilt;
            encrypt_directly(GEMEL_HIGHT_CBC, block, block, 8);
            EVP_CIPHER_CTX *ctx = start(GEMEL_HIGHT_CBC, 0, key, iv);
            MUST(EVP_CipherUpdate(ctx, out, &written, block, 8) && !written);
            if (count >= 1 && count <= 8 && spoilt < 8 - count)
                MUST(EVP_CipherFinal_ex(ctx, out, &written) && written == 8 - count);
            else
                REFUSED(EVP_CipherFinal_ex(ctx, out, &written));
            EVP_CIPHER_CTX_free(ctx);
        }
    }
}

/* With no new IV, CTR must not use its counters again; the other modes start over. */
static void check_restart(gemel_hight_mode mode) {
    uint8_t expected[32], out[32], next[8];
    int written;
    encrypt_directly(mode, message, expected, 32);
    EVP_CIPHER_CTX *ctx = start(mode, 1, NULL, iv);
    MUST(EVP_CipherInit_ex2(ctx, NULL, key, NULL, 1, NULL));
    MUST(EVP_CipherUpdate(ctx, out, &written, message, 16));
    MUST(EVP_CIPHER_CTX_get_updated_iv(ctx, next, 8));
    MUST(EVP_CipherInit_ex2(ctx, NULL, NULL, NULL, 1, NULL));
    int from = mode == GEMEL_HIGHT_CTR ? 16 : 0;
    MUST(EVP_CipherUpdate(ctx, out, &written, message + from, 16) &&
         !memcmp(out, expected + from, 16));
    MUST(EVP_CipherInit_ex2(ctx, NULL, NULL, next, 1, NULL));
    MUST(EVP_CipherUpdate(ctx, out, &written, message + 16, 16) && !memcmp(out, expected + 16, 16));
    EVP_CIPHER_CTX_free(ctx);
}

static void check_lengths_in_bits(void) {
    uint8_t expected[2], out[16] = {0}, zeros[14] = {0};
    int written;
    encrypt_directly(GEMEL_HIGHT_CFB1, message, expected, 2);
    EVP_CIPHER_CTX *ctx = start(GEMEL_HIGHT_CFB1, 1, key, iv);
    EVP_CIPHER_CTX_set_flags(ctx, EVP_CIPH_FLAG_LENGTH_BITS);
    MUST(EVP_CipherUpdate(ctx, out, &written, message, 16));
    MUST(!memcmp(out, expected, 2) && !memcmp(out + 2, zeros, 14));
    EVP_CIPHER_CTX_free(ctx);
}

static void check_refusals(void) {
    uint8_t out[16];
    int written;
    EVP_CIPHER_CTX *keyless = start(GEMEL_HIGHT_CTR, 1, NULL, iv),
                   *ctx = start(GEMEL_HIGHT_CBC, 1, key, NULL);
    REFUSED(EVP_CipherUpdate(keyless, out, &written, message, 8));
    REFUSED(EVP_CipherUpdate(ctx, out, &written, message, 8));
    REFUSED(EVP_CIPHER_CTX_set_key_length(ctx, 32) > 0);
    MUST(EVP_CipherInit_ex2(ctx, NULL, NULL, iv, 1, NULL) && EVP_CIPHER_CTX_set_padding(ctx, 0));
    MUST(EVP_CipherUpdate(ctx, out, &written, message, 9) && written == 8);
    REFUSED(EVP_CipherFinal_ex(ctx, out, &written));
    EVP_CIPHER_CTX_free(keyless);
    EVP_CIPHER_CTX_free(ctx);
}

static void check_copied_digest(void) {
    uint8_t expected[48], out[48];
    EVP_MD *md = EVP_MD_fetch(NULL, subject = "LSH-512-384", NULL);
    EVP_MD_CTX *ctx = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    MUST(EVP_DigestInit_ex2(ctx, md, NULL) && EVP_DigestUpdate(ctx, message, 5));
    MUST(EVP_MD_CTX_copy_ex(copy, ctx) && EVP_DigestUpdate(ctx, "diverging", 9));
    MUST(EVP_DigestUpdate(copy, message + 5, 5) && EVP_DigestFinal_ex(copy, out, NULL));
    MUST(!gemel_lsh(64, 384, message, 10, expected, NULL) && !memcmp(out, expected, 48));
    EVP_MD_CTX_free(ctx), EVP_MD_CTX_free(copy), EVP_MD_free(md);
}

static EVP_RAND_CTX *new_generator(const char *name, EVP_RAND_CTX *parent,
                                   const OSSL_PARAM params[]) {
    EVP_RAND *kind = EVP_RAND_fetch(NULL, subject = name, NULL);
    EVP_RAND_CTX *ctx = EVP_RAND_CTX_new(kind, parent);
    MUST(ctx && EVP_RAND_CTX_set_params(ctx, params));
    MUST(EVP_RAND_instantiate(ctx, 0, 0, (const uint8_t *)"personal", 8, NULL));
    EVP_RAND_free(kind);
    return ctx;
}

static void print_generator(const char *name, char *digest) {
    unsigned strength = 256;
    uint8_t entropy[32], nonce[16], out[100];
    memset(entropy, 'e', sizeof entropy);
    memset(nonce, 'n', sizeof nonce);
    OSSL_PARAM seed[] = {
        OSSL_PARAM_uint(OSSL_RAND_PARAM_STRENGTH, &strength),
        OSSL_PARAM_octet_string(OSSL_RAND_PARAM_TEST_ENTROPY, entropy, sizeof entropy),
        OSSL_PARAM_octet_string(OSSL_RAND_PARAM_TEST_NONCE, nonce, sizeof nonce), OSSL_PARAM_END};
    OSSL_PARAM settings[] = {OSSL_PARAM_utf8_string(OSSL_DRBG_PARAM_DIGEST, digest, strlen(digest)),
                             OSSL_PARAM_utf8_string(OSSL_DRBG_PARAM_MAC, "HMAC", 4),
                             OSSL_PARAM_END};
    EVP_RAND_CTX *source = new_generator("TEST-RAND", NULL, seed);
    EVP_RAND_CTX *generator = new_generator(name, source, settings);
    MUST(EVP_RAND_generate(generator, out, sizeof out, 0, 0, NULL, 0));
    for (size_t i = 0; i < sizeof out; i++)
        printf("%02x", out[i]);
    EVP_RAND_CTX_free(generator), EVP_RAND_CTX_free(source);
}

static void check_that_no_ctr_drbg_starts(int use_df) {
    OSSL_PARAM settings[] = {OSSL_PARAM_utf8_string(OSSL_DRBG_PARAM_CIPHER, "HIGHT-CTR", 9),
                             OSSL_PARAM_int(OSSL_DRBG_PARAM_USE_DF, &use_df), OSSL_PARAM_END};
    uint8_t out[16];
    EVP_RAND *kind = EVP_RAND_fetch(NULL, subject = "CTR-DRBG", NULL);
    EVP_RAND_CTX *ctx = EVP_RAND_CTX_new(kind, NULL);
    MUST(ctx != NULL);
    REFUSED(EVP_RAND_instantiate(ctx, 0, 0, NULL, 0, settings));
    REFUSED(EVP_RAND_generate(ctx, out, sizeof out, 0, 0, NULL, 0));
    EVP_RAND_CTX_free(ctx), EVP_RAND_free(kind);
}

static void check_that_the_legacy_names_outlast_another_load(void) {
    OSSL_LIB_CTX *other = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(other, subject = "gemel");
    MUST(provider && OSSL_PROVIDER_unload(provider));
    OSSL_LIB_CTX_free(other);
    MUST(EVP_CIPHER_get_block_size(EVP_get_cipherbyname("HIGHT-CBC")) == 8);
}

int main(int argc, char **argv) {
    if (argc == 3) {
        print_generator(argv[1], argv[2]);
        return 0;
    }
    for (gemel_hight_mode mode = GEMEL_HIGHT_ECB; mode <= GEMEL_HIGHT_CTR; mode++) {
        for (int length = 0; length <= LONGEST; length++)
            for (int piece = 1; piece <= 19; piece++)
                check_streaming(mode, length, piece);
        check_restart(mode);
    }
    check_padding();
    check_lengths_in_bits();
    check_refusals();
    check_copied_digest();
    check_that_no_ctr_drbg_starts(0);
    check_that_no_ctr_drbg_starts(1);
    check_that_the_legacy_names_outlast_another_load();
    return 0;
}
