/* LSH (KS X 3262) and HMAC over it. LSH-256-n has word_bits = 32 and digest_bits = n <= 256;
 * LSH-512-n has word_bits = 64 and n <= 512. A digest takes (n + 7) / 8 bytes; a partial byte, of
 * message or digest, uses its TOP bits. */
#ifndef GEMEL_LSH_H
#define GEMEL_LSH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GEMEL_LSH_MAX_DIGEST_BYTES 64
#define GEMEL_LSH_MAX_BLOCK_BYTES 256

typedef struct gemel_lsh_ctx {
    uint8_t cv[128];
    uint8_t block[GEMEL_LSH_MAX_BLOCK_BYTES];
    uint32_t phase;
    uint16_t digest_bits, filled;
    uint8_t word_bytes, partial_bits, kernel, spare;
    uint64_t reserved[6];
} gemel_lsh_ctx;

/* sizeof(gemel_lsh_ctx), for foreign-function interfaces. Every context needs 8-byte alignment. */
GEMEL_API size_t gemel_lsh_ctx_size(void);

GEMEL_API gemel_status gemel_lsh_init(gemel_lsh_ctx *ctx, unsigned word_bits, unsigned digest_bits,
                                      const char *backend);
GEMEL_API gemel_status gemel_lsh_update(gemel_lsh_ctx *ctx, const void *data, size_t length);

/* A length that is no multiple of 8 ends the message. */
GEMEL_API gemel_status gemel_lsh_update_bits(gemel_lsh_ctx *ctx, const void *data, size_t bits);

/* digest_length must be (digest_bits + 7) / 8. Wipes the context. */
GEMEL_API gemel_status gemel_lsh_final(gemel_lsh_ctx *ctx, void *digest, size_t digest_length);

/* Writes (digest_bits + 7) / 8 bytes. */
GEMEL_API gemel_status gemel_lsh(unsigned word_bits, unsigned digest_bits, const void *data,
                                 size_t length, void *digest, const char *backend);

/* Hashes `count` messages of any lengths side by side. The digests are written one after another,
 * and must not overlap the messages. */
GEMEL_API gemel_status gemel_lsh_many(unsigned word_bits, unsigned digest_bits,
                                      const void *const messages[], const size_t lengths[],
                                      size_t count, void *digests, const char *backend);

/* Saves the state, which must be at a block boundary, in the layout of base.h. A capacity of
 * GEMEL_STATE_MAX_BYTES is always enough; *length gets the bytes written. */
GEMEL_API gemel_status gemel_lsh_export(const gemel_lsh_ctx *ctx, void *saved, size_t capacity,
                                        size_t *length);
GEMEL_API gemel_status gemel_lsh_import(gemel_lsh_ctx *ctx, const void *saved, size_t length,
                                        const char *backend);

/* Which variant a context computes: useful after an import. */
GEMEL_API gemel_status gemel_lsh_get_params(const gemel_lsh_ctx *ctx, unsigned *word_bits,
                                            unsigned *digest_bits);

/* HMAC (RFC 2104). A tag is the leading 1 to (digest_bits + 7) / 8 bytes. */

typedef struct gemel_lsh_hmac_ctx {
    gemel_lsh_ctx inner, outer;
} gemel_lsh_hmac_ctx;

GEMEL_API size_t gemel_lsh_hmac_ctx_size(void);
GEMEL_API gemel_status gemel_lsh_hmac_init(gemel_lsh_hmac_ctx *ctx, unsigned word_bits,
                                           unsigned digest_bits, const void *key, size_t key_length,
                                           const char *backend);
GEMEL_API gemel_status gemel_lsh_hmac_update(gemel_lsh_hmac_ctx *ctx, const void *data,
                                             size_t length);
GEMEL_API gemel_status gemel_lsh_hmac_update_bits(gemel_lsh_hmac_ctx *ctx, const void *data,
                                                  size_t bits);

/* Wipes the context. */
GEMEL_API gemel_status gemel_lsh_hmac_final(gemel_lsh_hmac_ctx *ctx, void *tag, size_t tag_length);
GEMEL_API gemel_status gemel_lsh_hmac(unsigned word_bits, unsigned digest_bits, const void *key,
                                      size_t key_length, const void *data, size_t length, void *tag,
                                      size_t tag_length, const char *backend);

#ifdef __cplusplus
}
#endif

#endif
