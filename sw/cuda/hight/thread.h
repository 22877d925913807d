/* One thread's share of a task. Like all the per-thread code, this is C as well as CUDA, so that
 * the tests can run it on the host. The including file defines THREAD_BLOCKS, the HIGHT blocks that
 * a thread takes. */
#include "../instructions.h"
#include "../launch.h"

enum { WARP = 32 };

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

INLINE uint64_t counter_block(uint64_t counter) {
    return (uint64_t)permute_bytes((uint32_t)counter, 0, 0x0123) << 32 |
           permute_bytes((uint32_t)(counter >> 32), 0, 0x0123);
}

INLINE uint64_t cipher_input(const struct work *work, struct share share, unsigned j,
                             enum gpu_operation operation) {
    if (operation == GPU_CTR)
        return counter_block(work->counter + share.first + j * STRIDE);
    return j < share.count ? load_aligned(work->in + 8 * share.first + 8 * j * STRIDE) : 0;
}

INLINE void cipher_output(const struct work *work, struct share share, unsigned j,
                          enum gpu_operation operation, uint64_t block) {
    if (j >= share.count)
        return;
    if (operation == GPU_CTR)
        block ^= load_aligned(work->in + 8 * share.first + 8 * j * STRIDE);
    store_aligned(work->out + 8 * share.first + 8 * j * STRIDE, block);
}
