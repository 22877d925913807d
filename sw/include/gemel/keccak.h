/* Keccak-p, the sponge on it, and the standard functions that are sponges: SHA-3 and SHAKE
 * (FIPS 202), cSHAKE and KMAC (SP 800-185), TurboSHAKE (RFC 9861) and legacy Keccak-256.
 * They share one context and differ only in their _init. A partial byte, of message or digest,
 * uses its LOW bits. */
#ifndef GEMEL_KECCAK_H
#define GEMEL_KECCAK_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GEMEL_KECCAK_MAX_ROUNDS 255

/* Keccak-p in place on 25, 50, 100 or 200 bytes. Keccak-f has 18, 20, 22 or 24 rounds. As in
 * FIPS 202, any other count (0 to GEMEL_KECCAK_MAX_ROUNDS) ends on the same last round. */
GEMEL_API gemel_status gemel_keccak_p(void *state, size_t state_length, unsigned rounds,
                                      const char *backend);

typedef struct gemel_sponge_params {
    uint32_t width_bits; /* 200, 400, 800 or 1600 */
    uint32_t rate;       /* 1 to width_bits / 8 - 1 */
    uint32_t rounds;     /* 1 to GEMEL_KECCAK_MAX_ROUNDS */
    uint32_t suffix; /* 1 to 255: the domain bits, then the first 1 of the padding. SHA-3 has 6 */
    uint64_t digest_bits; /* 0 for an extendable output */
} gemel_sponge_params;

typedef struct gemel_sponge_ctx {
    uint8_t state[200];
    gemel_sponge_params params;
    uint32_t phase;
    uint8_t position, partial_bits, family, kernel;
    uint64_t reserved[7];
} gemel_sponge_ctx;

GEMEL_API size_t gemel_sponge_ctx_size(void);

/* The parameters of the standard functions. digest_bits is 224, 256, 384 or 512; security_bits is
 * 128 or 256; domain is 0x01 to 0x7f, and 0x1f unless a protocol says otherwise. */
GEMEL_API gemel_status gemel_sha3_params(gemel_sponge_params *params, unsigned digest_bits);
GEMEL_API gemel_status gemel_keccak256_params(gemel_sponge_params *params);
GEMEL_API gemel_status gemel_shake_params(gemel_sponge_params *params, unsigned security_bits);
GEMEL_API gemel_status gemel_turboshake_params(gemel_sponge_params *params, unsigned security_bits,
                                               unsigned domain);

GEMEL_API gemel_status gemel_sponge_init(gemel_sponge_ctx *ctx, const gemel_sponge_params *params,
                                         const char *backend);
GEMEL_API gemel_status gemel_sha3_init(gemel_sponge_ctx *ctx, unsigned digest_bits,
                                       const char *backend);
GEMEL_API gemel_status gemel_keccak256_init(gemel_sponge_ctx *ctx, const char *backend);
GEMEL_API gemel_status gemel_shake_init(gemel_sponge_ctx *ctx, unsigned security_bits,
                                        const char *backend);
GEMEL_API gemel_status gemel_turboshake_init(gemel_sponge_ctx *ctx, unsigned security_bits,
                                             unsigned domain, const char *backend);
GEMEL_API gemel_status gemel_cshake_init(gemel_sponge_ctx *ctx, unsigned security_bits,
                                         const void *function_name, size_t function_name_length,
                                         const void *customization, size_t customization_length,
                                         const char *backend);

/* A tag length of 0 gives KMACXOF, which is read with _squeeze. */
GEMEL_API gemel_status gemel_kmac_init(gemel_sponge_ctx *ctx, unsigned security_bits,
                                       const void *key, size_t key_length,
                                       const void *customization, size_t customization_length,
                                       size_t tag_length, const char *backend);
GEMEL_API gemel_status gemel_kmac_init_bits(gemel_sponge_ctx *ctx, unsigned security_bits,
                                            const void *key, size_t key_bits,
                                            const void *customization, size_t customization_length,
                                            size_t tag_bits, const char *backend);

GEMEL_API gemel_status gemel_sponge_update(gemel_sponge_ctx *ctx, const void *data, size_t length);

/* A length that is no multiple of 8 ends the message. */
GEMEL_API gemel_status gemel_sponge_update_bits(gemel_sponge_ctx *ctx, const void *data,
                                                size_t bits);

/* The next `length` bytes of an extendable output. The first call ends the message. A function with
 * a fixed digest gets GEMEL_ERROR_PARAMETER. */
GEMEL_API gemel_status gemel_sponge_squeeze(gemel_sponge_ctx *ctx, void *output, size_t length);

/* Writes the digest, whose length must be (digest_bits + 7) / 8, or the next `length` bytes of an
 * extendable output. Wipes the context. */
GEMEL_API gemel_status gemel_sponge_final(gemel_sponge_ctx *ctx, void *output, size_t length);

/* One-shot calls. gemel_sha3 writes digest_bits / 8 bytes and gemel_keccak256 writes 32. */
GEMEL_API gemel_status gemel_sponge(const gemel_sponge_params *params, const void *data,
                                    size_t length, void *output, size_t output_length,
                                    const char *backend);
GEMEL_API gemel_status gemel_sha3(unsigned digest_bits, const void *data, size_t length,
                                  void *digest, const char *backend);
GEMEL_API gemel_status gemel_keccak256(const void *data, size_t length, void *digest,
                                       const char *backend);
GEMEL_API gemel_status gemel_shake(unsigned security_bits, const void *data, size_t length,
                                   void *output, size_t output_length, const char *backend);
GEMEL_API gemel_status gemel_turboshake(unsigned security_bits, unsigned domain, const void *data,
                                        size_t length, void *output, size_t output_length,
                                        const char *backend);
GEMEL_API gemel_status gemel_cshake(unsigned security_bits, const void *function_name,
                                    size_t function_name_length, const void *customization,
                                    size_t customization_length, const void *data, size_t length,
                                    void *output, size_t output_length, const char *backend);
GEMEL_API gemel_status gemel_kmac(unsigned security_bits, const void *key, size_t key_length,
                                  const void *customization, size_t customization_length,
                                  const void *data, size_t length, void *tag, size_t tag_length,
                                  const char *backend);

/* Hashes `count` messages of any lengths side by side. The outputs, of output_length bytes each,
 * are written one after another, and must not overlap the messages. */
GEMEL_API gemel_status gemel_sponge_many(const gemel_sponge_params *params,
                                         const void *const messages[], const size_t lengths[],
                                         size_t count, void *outputs, size_t output_length,
                                         const char *backend);

/* The same a piece at a time, for 1 to GEMEL_SPONGE_MANY_MAX sponges that go in step, however many
 * lanes the CPU has. Each call takes a buffer for every sponge, all of one length, and otherwise
 * works as the call for one sponge does. The width must be 1600, the rate a multiple of 8, and the
 * rounds at most 24, as in every standard function. */
#define GEMEL_SPONGE_MANY_MAX 16

typedef struct gemel_sponge_many_ctx {
    uint8_t states[24 * 200];
    gemel_sponge_params params;
    uint32_t phase;
    uint8_t count, position, kernels[GEMEL_SPONGE_MANY_MAX];
    uint64_t reserved[2];
} gemel_sponge_many_ctx;

GEMEL_API size_t gemel_sponge_many_ctx_size(void);
GEMEL_API gemel_status gemel_sponge_many_init(gemel_sponge_many_ctx *ctx,
                                              const gemel_sponge_params *params, size_t count,
                                              const char *backend);
GEMEL_API gemel_status gemel_sponge_many_update(gemel_sponge_many_ctx *ctx,
                                                const void *const data[], size_t length);
GEMEL_API gemel_status gemel_sponge_many_squeeze(gemel_sponge_many_ctx *ctx, void *const outputs[],
                                                 size_t length);
GEMEL_API gemel_status gemel_sponge_many_final(gemel_sponge_many_ctx *ctx, void *const outputs[],
                                               size_t length);

/* Saves the state, which must be absorbing and at a block boundary, in the layout of base.h. A
 * capacity of GEMEL_STATE_MAX_BYTES is always enough; *length gets the bytes written. A saved KMAC
 * state is as secret as its key. */
GEMEL_API gemel_status gemel_sponge_export(const gemel_sponge_ctx *ctx, void *saved,
                                           size_t capacity, size_t *length);
GEMEL_API gemel_status gemel_sponge_import(gemel_sponge_ctx *ctx, const void *saved, size_t length,
                                           const char *backend);

/* Which function a context computes: useful after an import. */
GEMEL_API gemel_status gemel_sponge_get_params(const gemel_sponge_ctx *ctx,
                                               gemel_sponge_params *params);

/* HMAC (RFC 2104) over SHA-3. A tag is the leading 1 to digest_bits / 8 bytes. */

typedef struct gemel_sha3_hmac_ctx {
    gemel_sponge_ctx inner, outer;
} gemel_sha3_hmac_ctx;

GEMEL_API size_t gemel_sha3_hmac_ctx_size(void);
GEMEL_API gemel_status gemel_sha3_hmac_init(gemel_sha3_hmac_ctx *ctx, unsigned digest_bits,
                                            const void *key, size_t key_length,
                                            const char *backend);
GEMEL_API gemel_status gemel_sha3_hmac_update(gemel_sha3_hmac_ctx *ctx, const void *data,
                                              size_t length);
GEMEL_API gemel_status gemel_sha3_hmac_update_bits(gemel_sha3_hmac_ctx *ctx, const void *data,
                                                   size_t bits);

/* Wipes the context. */
GEMEL_API gemel_status gemel_sha3_hmac_final(gemel_sha3_hmac_ctx *ctx, void *tag,
                                             size_t tag_length);
GEMEL_API gemel_status gemel_sha3_hmac(unsigned digest_bits, const void *key, size_t key_length,
                                       const void *data, size_t length, void *tag,
                                       size_t tag_length, const char *backend);

#ifdef __cplusplus
}
#endif

#endif
