/* What HIGHT's modes and CMAC share: any number of blocks, on the fastest kernels. */
#ifndef GEMEL_HIGHT_BLOCKS_H
#define GEMEL_HIGHT_BLOCKS_H

#include "context.h"
#include "scrub.h"

/* Large enough to pay for a sliced kernel's key expansion; small enough for a stack and for L1.
 * CFB1 needs a block for each bit of a byte. */
enum { CHUNK_BLOCKS = MAX_HIGHT_LANES == 1 ? 8 : __STDC_HOSTED__ ? 1024 : MAX_HIGHT_LANES };

/* One public call's buffers, and how much it must wipe. With these in the topmost frame, all below
 * it are small, and so is the stack that needs scrubbing. */
struct hight_work {
    gemel_hight_ctx *ctx;
    size_t dirty, kernel_stack;
    CACHE_ALIGNED uint8_t chunk[8 * CHUNK_BLOCKS], padded[8 * MAX_HIGHT_LANES];
};

static inline void begin_work(struct hight_work *work, gemel_hight_ctx *ctx) {
    work->ctx = ctx;
    work->dirty = work->kernel_stack = 0;
}

/* The chunk, for that many secret blocks. */
static inline uint8_t *secret_chunk(struct hight_work *work, size_t blocks) {
    work->dirty = larger(work->dirty, 8 * blocks);
    return work->chunk;
}

ALWAYS_INLINE void end_work(struct hight_work *work) {
    if (work->dirty)
        gemel_wipe(work->chunk, work->dirty);
    scrub(work->kernel_stack);
}

HIDDEN void gemel_hight_expand_key(uint8_t schedule[HIGHT_SCHEDULE_BYTES], const uint8_t key[16]);

/* gemel_hight_init, for a caller that scrubs. */
HIDDEN gemel_status gemel_hight_start(gemel_hight_ctx *ctx, gemel_hight_mode mode,
                                      gemel_direction direction, const void *key, size_t key_length,
                                      const void *iv, size_t iv_length, const char *backend);

/* Gives each part of the input to the fastest kernel for its size. */
HIDDEN void gemel_hight_blocks(struct hight_work *work, gemel_direction direction,
                               const uint8_t *in, uint8_t *out, size_t blocks);

/* CBC encryption from the context's chain, on which every serial mode of whole blocks is built. */
HIDDEN void gemel_hight_chain(struct hight_work *work, const uint8_t *in, uint8_t *out,
                              size_t blocks);

HIDDEN void gemel_hight_ctr(struct hight_work *work, const uint8_t *in, uint8_t *out,
                            size_t length);

/* In CTR, `chain` is the counter of the first block that the message has not begun, and `used` is
 * the place of the next byte in the context's keystream. That is 0 only while a message has had no
 * update, and the keystream is then empty. */
enum { KEYSTREAM_BYTES = sizeof((gemel_hight_ctx *)0)->keystream };

static inline size_t keystream_left(const gemel_hight_ctx *ctx) {
    return ctx->used ? KEYSTREAM_BYTES - ctx->used : 0;
}

static inline bool overlap_partly(const void *a, const void *b, size_t length) {
    uintptr_t distance = (uintptr_t)a - (uintptr_t)b;
    return distance && (distance < length || 0 - distance < length);
}

static inline gemel_status check_cipher(const gemel_hight_ctx *ctx, const void *in, const void *out,
                                        size_t length) {
    if (!ctx || missing(in, length) || missing(out, length))
        return GEMEL_ERROR_NULL;
    if (ctx->phase != HIGHT_CIPHER)
        return GEMEL_ERROR_CONTEXT;
    return overlap_partly(in, out, length) ? GEMEL_ERROR_OVERLAP : GEMEL_OK;
}

/* For a context with a CUDA back end. Returns when the output is complete. */
HIDDEN gemel_status gemel_hight_update_on_gpu(struct hight_work *work, const uint8_t *in,
                                              uint8_t *out, size_t length);

#endif
