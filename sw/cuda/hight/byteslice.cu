/* HIGHT byte-sliced: a thread holds 4 blocks in 8 registers. F is computed, not looked up. */
#define THREAD_BLOCKS 4
#include "thread.h"

#define SLICE_BITS 32
#include "../../simd/portable/hight_by_swar.h"

#include "../../simd/shared/hight/hight_byteslice_rounds.h"
#include "thread_slices.h"

struct keys {
    slice bytes[HIGHT_SCHEDULE_BYTES];
};

static void expand_keys(struct keys *keys, const uint8_t *schedule) {
    for (int i = 0; i < HIGHT_SCHEDULE_BYTES; i++)
        keys->bytes[i] = schedule[i] * UINT32_C(0x01010101);
}

INLINE void run_thread(const struct work *work, const struct keys *keys, uint64_t thread,
                       enum gpu_operation operation) {
    struct share share = share_of(work, thread);
    if (!share.count)
        return;
    slice x[1][8];
    read_slices(x[0], work, share, 0, operation);
    cipher(x, keys->bytes, operation == GPU_DECRYPT);
    write_slices(x[0], work, share, 0, operation);
}

#define LAUNCH gemel_launch_byteslice
#define KERNEL_NAME hight_byteslice
#include "grid.h"
