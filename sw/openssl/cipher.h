/* A cipher's context and the calls that run it, which ciphers.c and legacy.c both offer OpenSSL. */
#ifndef GEMEL_PROVIDER_CIPHER_H
#define GEMEL_PROVIDER_CIPHER_H

#include "provider.h"

enum { BLOCK = GEMEL_HIGHT_BLOCK_BYTES, KEY = GEMEL_HIGHT_KEY_BYTES };

struct cipher {
    gemel_hight_mode mode;
    gemel_direction direction;
    gemel_hight_ctx hight;
    uint8_t key[KEY], iv[BLOCK];
    bool has_key, has_iv;
    unsigned padding, lengths_in_bits;
    uint8_t held[BLOCK]; /* input that waits for the rest of its block, or that may be padding */
    size_t held_bytes;
};

/* The key and the IV may each be NULL, and come in another call. */
int gemel_cipher_init(struct cipher *c, gemel_direction direction, const uint8_t *key,
                      size_t key_length, const uint8_t *iv, size_t given_iv_length,
                      const OSSL_PARAM params[]);

/* The library's own update: nothing is held back or padded. */
int gemel_cipher_run(void *context, uint8_t *out, size_t *written, size_t capacity,
                     const uint8_t *in, size_t length);

#endif
