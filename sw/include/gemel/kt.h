/* KT128 and KT256 (RFC 9861), also known as KangarooTwelve. They cut a message into chunks that are
 * hashed side by side, so one long message goes at the rate of many. Updates are fastest when each
 * is a multiple of 64 KiB, or when gemel_kt_lend has given them a buffer. */
#ifndef GEMEL_KT_H
#define GEMEL_KT_H

#include "keccak.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GEMEL_KT_CHUNK_BYTES 8192

typedef struct gemel_kt_ctx {
    gemel_sponge_ctx trunk, leaf;
    uint64_t length;
    uint32_t phase, backend;
    uint64_t buffer, borrower, capacity, pending, dirty;
    uint64_t reserved[1];
} gemel_kt_ctx;

GEMEL_API size_t gemel_kt_ctx_size(void);

/* security_bits is 128 or 256. */
GEMEL_API gemel_status gemel_kt_init(gemel_kt_ctx *ctx, unsigned security_bits,
                                     const char *backend);
GEMEL_API gemel_status gemel_kt_update(gemel_kt_ctx *ctx, const void *data, size_t length);

/* Lends the context a buffer, in which it gathers short updates until they fill a kernel's lanes.
 * GEMEL_KT_BUFFER_BYTES is enough for any CPU, and less than two chunks is refused. The context
 * wipes the buffer and gives it back when the message ends, or at the next call of this function,
 * which may lend NULL and 0 bytes. Until then the context must stay where it is: a copy of it gets
 * GEMEL_ERROR_CONTEXT. */
#define GEMEL_KT_BUFFER_BYTES (8 * GEMEL_KT_CHUNK_BYTES)
GEMEL_API gemel_status gemel_kt_lend(gemel_kt_ctx *ctx, void *buffer, size_t size);

/* Ends the message with a customization string. Without this call, that string is empty. */
GEMEL_API gemel_status gemel_kt_customize(gemel_kt_ctx *ctx, const void *customization,
                                          size_t length);

/* The next `length` bytes of output. Both end the message, and _final wipes the context. */
GEMEL_API gemel_status gemel_kt_squeeze(gemel_kt_ctx *ctx, void *output, size_t length);
GEMEL_API gemel_status gemel_kt_final(gemel_kt_ctx *ctx, void *output, size_t length);

GEMEL_API gemel_status gemel_kt(unsigned security_bits, const void *customization,
                                size_t customization_length, const void *data, size_t length,
                                void *output, size_t output_length, const char *backend);

/* To share one message among threads. Any thread may turn `count` whole chunks into their chaining
 * values, of security_bits / 4 bytes each, which must not overlap the chunks. */
GEMEL_API gemel_status gemel_kt_leaves(unsigned security_bits, const void *chunks, size_t count,
                                       void *values, const char *backend);

/* Does what an update with those chunks would. The context must have taken one or more whole
 * chunks, since the first is not a leaf; otherwise this gives GEMEL_ERROR_LENGTH. */
GEMEL_API gemel_status gemel_kt_update_leaves(gemel_kt_ctx *ctx, const void *values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
