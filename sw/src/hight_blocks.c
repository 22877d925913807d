#include "hight_blocks.h"

#include "../ref/ref.h"

#ifdef GEMEL_SMALL
NOT_INLINED void gemel_hight_expand_key(uint8_t schedule[HIGHT_SCHEDULE_BYTES],
                                        const uint8_t key[16]) {
    gemel_ref_hight_schedule(schedule, key);
}
#else
/* The states of the LFSR in gemel_ref_hight_schedule. */
// clang-format off
static const uint8_t deltas[128] = {
    0x5a, 0x6d, 0x36, 0x1b, 0x0d, 0x06, 0x03, 0x41, 0x60, 0x30, 0x18, 0x4c, 0x66, 0x33, 0x59, 0x2c,
    0x56, 0x2b, 0x15, 0x4a, 0x65, 0x72, 0x39, 0x1c, 0x4e, 0x67, 0x73, 0x79, 0x3c, 0x5e, 0x6f, 0x37,
    0x5b, 0x2d, 0x16, 0x0b, 0x05, 0x42, 0x21, 0x50, 0x28, 0x54, 0x2a, 0x55, 0x6a, 0x75, 0x7a, 0x7d,
    0x3e, 0x5f, 0x2f, 0x17, 0x4b, 0x25, 0x52, 0x29, 0x14, 0x0a, 0x45, 0x62, 0x31, 0x58, 0x6c, 0x76,
    0x3b, 0x1d, 0x0e, 0x47, 0x63, 0x71, 0x78, 0x7c, 0x7e, 0x7f, 0x3f, 0x1f, 0x0f, 0x07, 0x43, 0x61,
    0x70, 0x38, 0x5c, 0x6e, 0x77, 0x7b, 0x3d, 0x1e, 0x4f, 0x27, 0x53, 0x69, 0x34, 0x1a, 0x4d, 0x26,
    0x13, 0x49, 0x24, 0x12, 0x09, 0x04, 0x02, 0x01, 0x40, 0x20, 0x10, 0x08, 0x44, 0x22, 0x11, 0x48,
    0x64, 0x32, 0x19, 0x0c, 0x46, 0x23, 0x51, 0x68, 0x74, 0x3a, 0x5d, 0x2e, 0x57, 0x6b, 0x35, 0x5a};
// clang-format on

/* Sixteen subkeys at a time: each half of the key turns by a byte, and gains eight constants. */
NOT_INLINED void gemel_hight_expand_key(uint8_t schedule[HIGHT_SCHEDULE_BYTES],
                                        const uint8_t key[16]) {
    uint8_t *subkeys = schedule + HIGHT_WHITENING_KEYS;
    uint64_t low = load_le(key, 8), high = load_le(key + 8, 8);
    store_le(schedule, high >> 32 | low << 32, 8);
#if GEMEL_X86 || GEMEL_AARCH64
    typedef uint8_t row __attribute__((vector_size(16)));
    uint64_t halves __attribute__((vector_size(16))) = {low, high};
#pragma GCC unroll 8
    for (unsigned at = 0; at < 128; at += 16) {
        row sums;
        memcpy(&sums, deltas + at, sizeof sums);
        sums += (row)(at ? halves << at / 2 | halves >> (64 - at / 2) : halves);
        memcpy(subkeys + at, &sums, sizeof sums);
    }
#else
    /* A constant has seven bits, so no carry reaches the next byte once the top bits are aside. */
    const uint64_t tops = 0x8080808080808080;
    for (size_t at = 0; at < 128; at += 8) {
        uint64_t half = low;
        store_le(subkeys + at, ((half & ~tops) + load_le(deltas + at, 8)) ^ (half & tops), 8);
        low = high;
        high = half << 8 | half >> 56;
    }
#endif
}
#endif

static const struct kernel *kernel_for(struct hight_work *work, size_t blocks) {
    const struct kernel *kernel = gemel_pick(work->ctx->backend, GEMEL_PRIMITIVE_HIGHT, blocks);
    work->kernel_stack = larger(work->kernel_stack, kernel->stack);
    return kernel;
}

NOT_INLINED void gemel_hight_blocks(struct hight_work *work, gemel_direction direction,
                                    const uint8_t *in, uint8_t *out, size_t blocks) {
    const uint8_t *schedule = work->ctx->schedule;
    for (size_t done; blocks; in += 8 * done, out += 8 * done, blocks -= done) {
        const struct kernel *kernel = kernel_for(work, blocks);
        hight_kernel *run = hight_entry(kernel, direction);
        size_t lanes = MAX_HIGHT_LANES == 1 ? 1 : kernel->lanes;
        if (blocks < lanes) {
            memcpy(work->padded, in, 8 * blocks);
            memset(work->padded + 8 * blocks, 0, 8 * (lanes - blocks));
            run(schedule, work->padded, work->padded, 1);
            memcpy(out, work->padded, 8 * blocks);
            gemel_wipe(work->padded, 8 * lanes);
            return;
        }
        size_t passes = lanes == 1 ? blocks : blocks / lanes;
        run(schedule, in, out, passes);
        done = passes * lanes;
    }
}

NOT_INLINED void gemel_hight_chain(struct hight_work *work, const uint8_t *in, uint8_t *out,
                                   size_t blocks) {
    uint8_t *chain = work->ctx->chain;
    hight_cbc_kernel *chained = hight_cbc_entry(kernel_for(work, 1));
    if (chained && blocks) {
        chained(work->ctx->schedule, in, out, blocks, chain);
        return;
    }
    for (; blocks; blocks--, in += 8, out += 8) {
        xor_bytes(chain, chain, in, 8);
        gemel_hight_blocks(work, GEMEL_ENCRYPT, chain, chain, 1);
        memcpy(out, chain, 8);
    }
}
