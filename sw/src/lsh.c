/* LSH above the compression function: initial value, buffering, padding and output. */
#include "batch.h"
#include "lsh_iv.h"
#include "pieces.h"

static gemel_primitive primitive(unsigned word_bits) {
    return word_bits == 32 ? GEMEL_PRIMITIVE_LSH256 : GEMEL_PRIMITIVE_LSH512;
}

static size_t block_bytes(const gemel_lsh_ctx *ctx) {
    return 32u * ctx->word_bytes;
}

ALWAYS_INLINE void compress(uint8_t kernel, uint8_t *cv, const uint8_t *blocks, size_t count) {
    lsh_entry (&gemel_kernels[kernel])(cv, &blocks, count);
}

ALWAYS_INLINE void initial_value(uint8_t cv[128], unsigned word_bits, unsigned digest_bits,
                                 const struct kernel *kernel) {
    static const uint8_t zeros[GEMEL_LSH_MAX_BLOCK_BYTES];
    for (size_t i = 0; i < sizeof standard_ivs / sizeof *standard_ivs; i++) {
        if (standard_ivs[i].word_bits == word_bits && standard_ivs[i].digest_bits == digest_bits) {
            copy_pieces(cv, standard_ivs[i].cv, 2 * word_bits);
            return;
        }
    }
    if (MAX_HASH_LANES > 1 && kernel->lanes > 1) {
        gemel_golden_lsh_iv(word_bits, digest_bits, cv);
        return;
    }
    memset(cv, 0, 128);
    store_le(cv, word_bits, 4);
    store_le(cv + word_bits / 8, digest_bits, 4);
    lsh_entry(kernel)(cv, &(const uint8_t *){zeros}, 1);
}

ALWAYS_INLINE void write_digest(uint8_t *digest, const uint8_t *cv, unsigned word_bytes,
                                unsigned digest_bits) {
    xor_bytes(digest, cv, cv + 8 * word_bytes, (digest_bits + 7) / 8);
    if (digest_bits % 8)
        digest[digest_bits / 8] &= (uint8_t)(0xff00 >> digest_bits % 8);
}

static gemel_status check(const gemel_lsh_ctx *ctx) {
    if (!ctx)
        return GEMEL_ERROR_NULL;
    return ctx->phase == LSH_ABSORBING ? GEMEL_OK : GEMEL_ERROR_CONTEXT;
}

gemel_status gemel_lsh_init(gemel_lsh_ctx *ctx, unsigned word_bits, unsigned digest_bits,
                            const char *backend) {
    if (!ctx)
        return GEMEL_ERROR_NULL;
    if (!lsh_variant_valid(word_bits, digest_bits))
        return GEMEL_ERROR_PARAMETER;
    gemel_status status = gemel_choose_single(backend, primitive(word_bits), &ctx->kernel);
    if (status)
        return status;
    ctx->phase = LSH_ABSORBING;
    ctx->word_bytes = (uint8_t)(word_bits / 8);
    ctx->digest_bits = (uint16_t)digest_bits;
    ctx->filled = ctx->partial_bits = 0;
    initial_value(ctx->cv, word_bits, digest_bits, &gemel_kernels[ctx->kernel]);
    return GEMEL_OK;
}

NEVER_INLINE gemel_status absorb(gemel_lsh_ctx *ctx, const uint8_t *bytes, size_t length) {
    for (size_t block = block_bytes(ctx), taken; length; bytes += taken, length -= taken) {
        if (!ctx->filled && length >= block) {
            size_t count = block == 128 ? length / 128 : length / 256;
            compress(ctx->kernel, ctx->cv, bytes, count);
            taken = count * block;
            continue;
        }
        taken = smaller(length, block - ctx->filled);
        memcpy(ctx->block + ctx->filled, bytes, taken);
        ctx->filled = (uint16_t)((ctx->filled + taken) & (block - 1));
        if (!ctx->filled)
            compress(ctx->kernel, ctx->cv, ctx->block, 1);
    }
    return GEMEL_OK;
}

gemel_status gemel_lsh_update(gemel_lsh_ctx *ctx, const void *data, size_t length) {
    gemel_status status = missing(data, length) ? GEMEL_ERROR_NULL : check(ctx);
    if (status)
        return status;
    if (ctx->partial_bits)
        return GEMEL_ERROR_MESSAGE_ENDED;
#ifndef GEMEL_SMALL
    /* A field or a byte at a time is common, and needs neither a call nor a saved register. */
    size_t filled = ctx->filled;
    if (length && length <= MAX_FEW_BYTES && filled + length < block_bytes(ctx)) {
        copy_few(ctx->block + filled, data, length);
        ctx->filled = (uint16_t)(filled + length);
        return GEMEL_OK;
    }
#endif
    return absorb(ctx, data, length);
}

gemel_status gemel_lsh_update_bits(gemel_lsh_ctx *ctx, const void *data, size_t bits) {
    gemel_status status =
        missing(data, bits) ? GEMEL_ERROR_NULL : gemel_lsh_update(ctx, data, bits / 8);
    if (!status && bits % 8) {
        ctx->partial_bits = bits % 8;
        ctx->block[ctx->filled] = ((const uint8_t *)data)[bits / 8] & (uint8_t)(0xff00 >> bits % 8);
    }
    return status;
}

static void pad(uint8_t *block, size_t size, size_t filled, unsigned partial_bits) {
    uint8_t partial = partial_bits ? block[filled] : 0;
    memset(block + filled, 0, size - filled);
    block[filled] = partial | (uint8_t)(0x80 >> partial_bits);
}

gemel_status gemel_lsh_final(gemel_lsh_ctx *ctx, void *digest, size_t digest_length) {
    gemel_status status = digest ? check(ctx) : GEMEL_ERROR_NULL;
    if (status)
        return status;
    if (digest_length != bytes_for_bits(ctx->digest_bits))
        return GEMEL_ERROR_LENGTH;
    pad(ctx->block, block_bytes(ctx), ctx->filled, ctx->partial_bits);
    compress(ctx->kernel, ctx->cv, ctx->block, 1);
    write_digest(digest, ctx->cv, ctx->word_bytes, ctx->digest_bits);
    gemel_wipe(ctx, sizeof *ctx);
    return GEMEL_OK;
}

/* Short messages notice a context's bookkeeping, so the one-shot call does without. Inlined for
 * each common variant, its copies have fixed sizes. */
ALWAYS_INLINE void hash_at_once(uint8_t kernel, unsigned word_bits, unsigned digest_bits,
                                const uint8_t *data, size_t length, uint8_t *digest) {
    size_t block = 4 * word_bits, rest = length % block;
    CACHE_ALIGNED uint8_t cv[128], last[GEMEL_LSH_MAX_BLOCK_BYTES];
    initial_value(cv, word_bits, digest_bits, &gemel_kernels[kernel]);
    wipe_pieces(last, block);
    static const uint8_t marker[2 * PIECE - 1] = {[PIECE - 1] = 0x80};
    size_t stray = rest % PIECE, whole = rest - stray;
    copy_pieces(last + whole, marker + PIECE - 1 - stray, PIECE);
    if (whole)
        copy_pieces(last, data + (length - rest), whole);
    if (stray)
        xor_bytes(last + whole, last + whole, data + (length - stray), stray);
    if (length >= block)
        compress(kernel, cv, data, length / block);
    compress(kernel, cv, last, 1);
    write_digest(digest, cv, word_bits / 8, digest_bits);
    wipe_pieces(cv, block / 2);
    wipe_pieces(last, block);
}

#if GEMEL_X86
/* LSH-512's kernels load a whole piece, which only AVX stores at once. */
__attribute__((target("avx2"))) static void hash_512_avx2(uint8_t kernel, unsigned digest_bits,
                                                          const uint8_t *data, size_t length,
                                                          uint8_t *digest) {
    if (digest_bits == 512)
        hash_at_once(kernel, 64, 512, data, length, digest);
    else
        hash_at_once(kernel, 64, digest_bits, data, length, digest);
}
#endif

ALWAYS_INLINE void hash_alone(uint8_t kernel, unsigned word_bits, unsigned digest_bits,
                              const uint8_t *data, size_t length, uint8_t *digest) {
#ifdef GEMEL_SMALL
    hash_at_once(kernel, word_bits, digest_bits, data, length, digest);
#else
    if (word_bits == 32 && digest_bits == 256)
        hash_at_once(kernel, 32, 256, data, length, digest);
    else if (word_bits == 32)
        hash_at_once(kernel, 32, digest_bits, data, length, digest);
#if GEMEL_X86
    else if (gemel_kernels[kernel].features & (AVX2 | AVX512))
        hash_512_avx2(kernel, digest_bits, data, length, digest);
#endif
    else
        hash_at_once(kernel, 64, digest_bits, data, length, digest);
#endif
}

gemel_status gemel_lsh(unsigned word_bits, unsigned digest_bits, const void *data, size_t length,
                       void *digest, const char *backend) {
    if (!digest || missing(data, length))
        return GEMEL_ERROR_NULL;
    if (!lsh_variant_valid(word_bits, digest_bits))
        return GEMEL_ERROR_PARAMETER;
    uint8_t kernel;
    gemel_status status = gemel_choose_single(backend, primitive(word_bits), &kernel);
    if (status)
        return status;
    hash_alone(kernel, word_bits, digest_bits, data, length, digest);
    return GEMEL_OK;
}

static void absorb_in_batch(const struct batch *batch, const struct kernel *kernel, uint8_t *cv,
                            const uint8_t *const blocks[], size_t count) {
    (void)batch;
    lsh_entry(kernel)(cv, blocks, count);
}

static size_t pad_in_batch(const struct batch *batch, uint8_t *padded, size_t length) {
    pad(padded, batch->block_bytes, length, 0);
    return 1;
}

static void output_in_batch(const struct batch *batch, const uint8_t *cv, uint8_t *digest,
                            size_t length, bool last) {
    (void)length, (void)last;
    write_digest(digest, cv, primitive_word_bytes(batch->primitive), (unsigned)batch->digest_bits);
}

gemel_status gemel_lsh_many(unsigned word_bits, unsigned digest_bits, const void *const messages[],
                            const size_t lengths[], size_t count, void *digests,
                            const char *backend) {
    if (!lsh_variant_valid(word_bits, digest_bits))
        return GEMEL_ERROR_PARAMETER;
    size_t digest_bytes = (digest_bits + 7) / 8;
    backend_choice choice;
    gemel_status status = gemel_check_messages(messages, lengths, count, digests, digest_bytes);
    if (status || (status = gemel_choose(backend, primitive(word_bits), &choice)))
        return status;
    const struct kernel *kernel = gemel_pick(choice, primitive(word_bits), count);
    if (MAX_HASH_LANES == 1 || kernel->lanes == 1) {
        for (size_t i = 0; i < count; i++)
            hash_alone((uint8_t)(kernel - gemel_kernels), word_bits, digest_bits, messages[i],
                       lengths[i], (uint8_t *)digests + i * digest_bytes);
        return GEMEL_OK;
    }
    uint8_t iv[128];
    initial_value(iv, word_bits, digest_bits, gemel_pick(choice, primitive(word_bits), 1));
    struct batch batch = {.primitive = primitive(word_bits),
                          .choice = choice,
                          .initial_state = iv,
                          .state_words = 16,
                          .output_words = 16,
                          .block_bytes = 4 * word_bits,
                          .output_length = digest_bytes,
                          .output_per_block = word_bits,
                          .digest_bits = digest_bits,
                          .absorb = absorb_in_batch,
                          .pad = pad_in_batch,
                          .write_output = output_in_batch};
    gemel_run_batch(&batch, messages, lengths, count, digests);
    return GEMEL_OK;
}

gemel_status gemel_lsh_export(const gemel_lsh_ctx *ctx, void *saved, size_t capacity,
                              size_t *length) {
    gemel_status status = check(ctx);
    if (status)
        return status;
    if (ctx->filled || ctx->partial_bits)
        return GEMEL_ERROR_BLOCK_BOUNDARY;
    struct saved_header header = {.family = GEMEL_STATE_LSH,
                                  .word_bytes = ctx->word_bytes,
                                  .block_bytes = (uint32_t)block_bytes(ctx),
                                  .rounds = lsh_steps(8u * ctx->word_bytes),
                                  .digest_bits = ctx->digest_bits};
    return gemel_save_state(&header, ctx->cv, saved, capacity, length);
}

gemel_status gemel_lsh_import(gemel_lsh_ctx *ctx, const void *saved, size_t length,
                              const char *backend) {
    struct saved_header header;
    gemel_status status = gemel_read_saved_header(&header, saved, length);
    if (status)
        return status;
    unsigned word_bits = 8u * header.word_bytes;
    if (header.family != GEMEL_STATE_LSH || !lsh_variant_valid(word_bits, header.digest_bits) ||
        header.suffix || header.block_bytes != 4 * word_bits ||
        header.rounds != lsh_steps(word_bits))
        return GEMEL_ERROR_FORMAT;
    status = gemel_lsh_init(ctx, word_bits, (unsigned)header.digest_bits, backend);
    if (!status)
        memcpy(ctx->cv, (const uint8_t *)saved + GEMEL_STATE_HEADER_BYTES, 2 * word_bits);
    return status;
}

gemel_status gemel_lsh_get_params(const gemel_lsh_ctx *ctx, unsigned *word_bits,
                                  unsigned *digest_bits) {
    gemel_status status = word_bits && digest_bits ? check(ctx) : GEMEL_ERROR_NULL;
    if (!status) {
        *word_bits = 8u * ctx->word_bytes;
        *digest_bits = ctx->digest_bits;
    }
    return status;
}
