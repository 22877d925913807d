/* HIGHT (ISO/IEC 18033-3) in the modes of SP 800-38A, and CMAC (SP 800-38B), on bytes in KISA
 * order. The modes do not authenticate, and a 64-bit block limits how much one key may protect: see
 * docs/c-library.md. */
#ifndef GEMEL_HIGHT_H
#define GEMEL_HIGHT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GEMEL_HIGHT_KEY_BYTES 16
#define GEMEL_HIGHT_BLOCK_BYTES 8

typedef enum gemel_direction { GEMEL_ENCRYPT = 0, GEMEL_DECRYPT = 1 } gemel_direction;

typedef enum gemel_hight_mode {
    GEMEL_HIGHT_ECB = 0,
    GEMEL_HIGHT_CBC = 1,
    GEMEL_HIGHT_CFB1 = 2,
    GEMEL_HIGHT_CFB8 = 3,
    GEMEL_HIGHT_CFB32 = 4,
    GEMEL_HIGHT_CFB64 = 5,
    GEMEL_HIGHT_OFB = 6,
    GEMEL_HIGHT_CTR = 7 /* the IV is the first counter: 64 bits, big-endian, wrapping */
} gemel_hight_mode;

typedef struct gemel_hight_ctx {
    uint8_t schedule[136];
    uint8_t chain[GEMEL_HIGHT_BLOCK_BYTES], pad[GEMEL_HIGHT_BLOCK_BYTES];
    uint32_t phase;
    uint8_t mode, direction, used, backend;
    uint64_t keystream[12];
} gemel_hight_ctx;

GEMEL_API size_t gemel_hight_ctx_size(void);

/* The key has 16 bytes. The IV has 8, or 0 for ECB. */
GEMEL_API gemel_status gemel_hight_init(gemel_hight_ctx *ctx, gemel_hight_mode mode,
                                        gemel_direction direction, const void *key,
                                        size_t key_length, const void *iv, size_t iv_length,
                                        const char *backend);

/* Starts a new message with the same key, mode and direction, without expanding the key again. */
GEMEL_API gemel_status gemel_hight_set_iv(gemel_hight_ctx *ctx, const void *iv, size_t iv_length);

/* Writes `length` bytes at once. ECB and CBC take whole blocks; the other modes take any length,
 * and go on from the middle of a block. `output` is `input` or does not overlap it. */
GEMEL_API gemel_status gemel_hight_update(gemel_hight_ctx *ctx, const void *input, void *output,
                                          size_t length);

/* CFB1 takes any number of bits, from the top of each byte down, and clears the unused bits of the
 * last output byte; the next call starts on a new byte. Other modes need whole bytes. */
GEMEL_API gemel_status gemel_hight_update_bits(gemel_hight_ctx *ctx, const void *input,
                                               void *output, size_t bits);

/* gemel_hight_update for a context with a CUDA back end, after the work on `stream`, a
 * cudaStream_t. It only queues the work if both buffers are on the device, and the message's blocks
 * lie at multiples of 8 bytes in them. Other buffers go through copies, for which it waits. */
GEMEL_API gemel_status gemel_hight_update_device(gemel_hight_ctx *ctx, const void *input,
                                                 void *output, size_t length, void *stream);

/* Wipes the context. No mode pads or holds output back. */
GEMEL_API gemel_status gemel_hight_final(gemel_hight_ctx *ctx);

GEMEL_API gemel_status gemel_hight(gemel_hight_mode mode, gemel_direction direction,
                                   const void *key, size_t key_length, const void *iv,
                                   size_t iv_length, const void *input, void *output, size_t length,
                                   const char *backend);

/* CMAC. A tag is the leading 1 to 8 bytes. */

typedef struct gemel_hight_cmac_ctx {
    gemel_hight_ctx cipher;
} gemel_hight_cmac_ctx;

GEMEL_API size_t gemel_hight_cmac_ctx_size(void);
GEMEL_API gemel_status gemel_hight_cmac_init(gemel_hight_cmac_ctx *ctx, const void *key,
                                             size_t key_length, const char *backend);
GEMEL_API gemel_status gemel_hight_cmac_update(gemel_hight_cmac_ctx *ctx, const void *data,
                                               size_t length);

/* Wipes the context. */
GEMEL_API gemel_status gemel_hight_cmac_final(gemel_hight_cmac_ctx *ctx, void *tag,
                                              size_t tag_length);
GEMEL_API gemel_status gemel_hight_cmac(const void *key, size_t key_length, const void *data,
                                        size_t length, void *tag, size_t tag_length,
                                        const char *backend);

/* GEMEL_OK or GEMEL_ERROR_TAG, compared in constant time. tag_length is the protocol's choice:
 * never take it from the sender. */
GEMEL_API GEMEL_MUST_CHECK gemel_status gemel_hight_cmac_verify(const void *key, size_t key_length,
                                                                const void *data, size_t length,
                                                                const void *tag, size_t tag_length,
                                                                const char *backend);

#ifdef __cplusplus
}
#endif

#endif
