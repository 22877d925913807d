/* One thread's share of a task. Like all the per-thread code, this is C as well as CUDA, so that
 * the tests can run it on the host. The including file defines THREAD_BLOCKS, the HIGHT blocks that
 * a thread takes. */
#include "instructions.h"
#include "launch.h"

enum { WARP = 32 };

struct work {
    const uint8_t *in;
    uint8_t *out;
    uint64_t blocks, counter;
};

/* Block j of the share is first + j * STRIDE. Coalesced, a warp touches 32 neighbours at a time. */
struct share {
    uint64_t first;
    unsigned count; /* those before the end of the task */
};

#ifdef UNCOALESCED
enum { STRIDE = 1 };
#else
enum { STRIDE = WARP };
#endif

INLINE struct share share_of(const struct work *work, uint64_t thread) {
    struct share share;
    share.first = thread / STRIDE * (STRIDE * THREAD_BLOCKS) + thread % STRIDE;
    uint64_t left =
        share.first < work->blocks ? (work->blocks - share.first + STRIDE - 1) / STRIDE : 0;
    share.count = left < THREAD_BLOCKS ? (unsigned)left : THREAD_BLOCKS;
    return share;
}

#ifdef __CUDACC__
INLINE uint64_t read_block(const uint8_t *bytes) {
    return *(const uint64_t *)bytes;
}
INLINE void write_block(uint8_t *bytes, uint64_t block) {
    *(uint64_t *)bytes = block;
}
#else
INLINE uint64_t read_block(const uint8_t *bytes) {
    return load_le(bytes, 8);
}
INLINE void write_block(uint8_t *bytes, uint64_t block) {
    store_le(bytes, block, 8);
}
#endif

INLINE uint64_t counter_block(uint64_t counter) {
    return (uint64_t)permute_bytes((uint32_t)counter, 0, 0x0123) << 32 |
           permute_bytes((uint32_t)(counter >> 32), 0, 0x0123);
}

INLINE uint64_t cipher_input(const struct work *work, struct share share, unsigned j,
                             enum gpu_operation operation) {
    if (operation == GPU_CTR)
        return counter_block(work->counter + share.first + j * STRIDE);
    return j < share.count ? read_block(work->in + 8 * share.first + 8 * j * STRIDE) : 0;
}

INLINE void cipher_output(const struct work *work, struct share share, unsigned j,
                          enum gpu_operation operation, uint64_t block) {
    if (j >= share.count)
        return;
    if (operation == GPU_CTR)
        block ^= read_block(work->in + 8 * share.first + 8 * j * STRIDE);
    write_block(work->out + 8 * share.first + 8 * j * STRIDE, block);
}
