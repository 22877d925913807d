/* HIGHT with its tables and subkeys in shared memory: the baseline, and NOT constant-time. */
#define THREAD_BLOCKS 4
#include "thread.h"

typedef uint8_t slice;

struct keys {
    slice f0[256], f1[256], schedule[HIGHT_SCHEDULE_BYTES];
};

#define USES_SHARED_MEMORY
#ifdef __CUDACC__
static __shared__ struct keys shared;
#else
static _Thread_local struct keys shared;
#endif

INLINE slice add(slice a, slice b) {
    return (slice)(a + b);
}
INLINE slice subtract(slice a, slice b) {
    return (slice)(a - b);
}
INLINE slice f0(slice x) {
    return shared.f0[x];
}
INLINE slice keyed_f1(slice x, slice key) {
    return shared.f1[x] ^ key;
}

#define WAYS THREAD_BLOCKS
#include "../../simd/shared/hight/hight_byteslice_rounds.h"
#include "../../simd/shared/hight/hight_nibbles.h"

static void expand_keys(struct keys *keys, const uint8_t *schedule) {
    for (int x = 0; x < 256; x++) {
        keys->f0[x] = (slice)F0(x);
        keys->f1[x] = (slice)F1(x);
    }
    memcpy(keys->schedule, schedule, HIGHT_SCHEDULE_BYTES);
}

INLINE void fill_shared(const struct keys *keys, unsigned thread) {
    for (unsigned i = thread; i < sizeof shared; i += THREADS)
        ((uint8_t *)&shared)[i] = ((const uint8_t *)keys)[i];
}

INLINE void run_thread(const struct work *work, const struct keys *keys, uint64_t thread,
                       enum gpu_operation operation) {
    (void)keys;
    struct share share = share_of(work, thread);
    if (!share.count)
        return;
    slice x[THREAD_BLOCKS][8];
    UNROLL for (unsigned j = 0; j < THREAD_BLOCKS; j++) {
        uint64_t block = cipher_input(work, share, j, operation);
        UNROLL for (int i = 0; i < 8; i++) {
            x[j][i] = (slice)(block >> 8 * i);
        }
    }
    cipher(x, shared.schedule, operation == GPU_DECRYPT);
    UNROLL for (unsigned j = 0; j < THREAD_BLOCKS; j++) {
        uint64_t block = 0;
        UNROLL for (int i = 0; i < 8; i++) {
            block |= (uint64_t)x[j][i] << 8 * i;
        }
        cipher_output(work, share, j, operation, block);
    }
}

#include "grid.h"
