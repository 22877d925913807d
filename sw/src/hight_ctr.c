/* CTR. A pass of a wide kernel takes as long for one block as for all its lanes, so the last is
 * filled up with later counters, and the context keeps some of their keystream. */
#include "gpu.h"
#include "hight_blocks.h"

#if GEMEL_X86 || GEMEL_AARCH64
typedef uint64_t four_blocks __attribute__((vector_size(32)));
typedef uint64_t eight_blocks __attribute__((vector_size(64)));
#endif

/* Up to the next carry out of the last byte, a counter differs from the one before only there. Here
 * and below, `wide` says that the caller has 64-byte registers. */
ALWAYS_INLINE void write_counters(uint8_t *blocks, uint64_t counter, size_t count, bool wide) {
    const uint64_t one = UINT64_C(1) << 56;
    for (size_t n; count; count -= n, counter += n, blocks += 8 * n) {
        n = smaller(count, 256 - (size_t)(counter & 0xff));
        uint64_t block = reverse_bytes(counter);
        size_t i = 0;
#if GEMEL_X86 || GEMEL_AARCH64
        eight_blocks eight = (eight_blocks){0, 1, 2, 3, 4, 5, 6, 7} * one + block;
        for (; wide && i + 8 <= n; i += 8, eight += 8 * one)
            memcpy(blocks + 8 * i, &eight, sizeof eight);
        four_blocks four = (four_blocks){0, 1, 2, 3} * one + (block + i * one);
        for (; i + 4 <= n; i += 4, four += 4 * one)
            memcpy(blocks + 8 * i, &four, sizeof four);
#endif
        for (; i < n; i++)
            store_le(blocks + 8 * i, block + i * one, 8);
    }
    (void)wide;
}

ALWAYS_INLINE void xor_keystream(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t length,
                                 bool wide) {
#if GEMEL_X86
    for (eight_blocks x, y; wide && length >= 64; length -= 64, out += 64, a += 64, b += 64) {
        memcpy(&x, a, sizeof x);
        memcpy(&y, b, sizeof y);
        x ^= y;
        memcpy(out, &x, sizeof x);
    }
#endif
    (void)wide;
    xor_bytes(out, a, b, length);
}

/* At least `blocks`, and as many more as the kernel of the last pass has lanes to spare. */
static size_t whole_passes(backend_choice choice, size_t blocks) {
    for (size_t rest = blocks; MAX_HIGHT_LANES > 1 && rest;) {
        size_t lanes = gemel_pick(choice, GEMEL_PRIMITIVE_HIGHT, rest)->lanes;
        if (rest < lanes)
            return blocks + (lanes - rest);
        rest &= lanes - 1; /* a power of two */
    }
    return blocks;
}

/* Makes at least `fewest` blocks of keystream for the last chunk. */
ALWAYS_INLINE void in_chunks(struct hight_work *work, const uint8_t *in, uint8_t *out,
                             size_t length, size_t fewest, bool wide) {
    gemel_hight_ctx *ctx = work->ctx;
    uint64_t counter = load_be64(ctx->chain);
    for (size_t n; length; length -= n, in += n, out += n) {
        n = smaller(length, sizeof work->chunk);
        size_t blocks = whole_passes(ctx->backend, larger((n + 7) / 8, fewest));
        write_counters(work->chunk, counter, blocks, wide);
        /* If the kernel can write to `out`, those cache misses hide behind its work. */
        uint8_t *keystream = out != in && 8 * blocks == n ? out : secret_chunk(work, blocks);
        gemel_hight_blocks(work, GEMEL_ENCRYPT, work->chunk, keystream, blocks);
        xor_keystream(out, in, keystream, n, wide);

        size_t kept = smaller(8 * blocks - n, KEYSTREAM_BYTES - 8 + (0 - n) % 8);
        ctx->used = (uint8_t)(KEYSTREAM_BYTES - kept);
        if (kept)
            memcpy((uint8_t *)ctx->keystream + ctx->used, keystream + n, kept);
        counter += (n + 7) / 8;
    }
    store_be64(ctx->chain, counter);
}

/* Beside the wide kernels, 16-byte stores of counters and XORs would be a tenth of the time. SIMDe
 * only pretends to have AVX-512. */
#if GEMEL_X86 && !defined(GEMEL_SIMDE)
#define BY_KERNEL_WIDTH

__attribute__((target("avx2"))) static void in_chunks_avx2(struct hight_work *work,
                                                           const uint8_t *in, uint8_t *out,
                                                           size_t length, size_t fewest) {
    in_chunks(work, in, out, length, fewest, false);
}

__attribute__((target("avx512f"))) static void in_chunks_avx512(struct hight_work *work,
                                                                const uint8_t *in, uint8_t *out,
                                                                size_t length, size_t fewest) {
    in_chunks(work, in, out, length, fewest, true);
}
#endif

NEVER_INLINE void with_new_keystream(struct hight_work *work, const uint8_t *in, uint8_t *out,
                                     size_t length) {
    const gemel_hight_ctx *ctx = work->ctx;
    /* A message that has had one update will likely have more. A GPU takes all whole blocks. */
    bool ahead = MAX_HIGHT_LANES > 1 && ctx->used && gemel_gpu_method(ctx->backend) == NO_GPU;
    size_t fewest = ahead && length < KEYSTREAM_BYTES ? KEYSTREAM_BYTES / 8 : 1;
#ifdef BY_KERNEL_WIDTH
    size_t blocks = larger((length + 7) / 8, fewest);
    unsigned features = gemel_pick(ctx->backend, GEMEL_PRIMITIVE_HIGHT, blocks)->features;
    if (features & (AVX2 | AVX512)) {
        (features & AVX512 ? in_chunks_avx512 : in_chunks_avx2)(work, in, out, length, fewest);
        return;
    }
#endif
    in_chunks(work, in, out, length, fewest, false);
}

NOT_INLINED void gemel_hight_ctr(struct hight_work *work, const uint8_t *in, uint8_t *out,
                                 size_t length) {
    gemel_hight_ctx *ctx = work->ctx;
    size_t left = keystream_left(ctx), n = smaller(length, left);
    if (n) {
        xor_bytes(out, in, (uint8_t *)ctx->keystream + ctx->used, n);
        ctx->used = (uint8_t)(ctx->used + n);
        store_be64(ctx->chain, load_be64(ctx->chain) + (left / 8 - (left - n) / 8));
    }
    if (length > n)
        with_new_keystream(work, in + n, out + n, length - n);
}
