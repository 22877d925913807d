/* What the host code knows of the GPU kernels. Each launcher queues its kernel on a stream. */
#ifndef GEMEL_CUDA_LAUNCH_H
#define GEMEL_CUDA_LAUNCH_H

#include <cuda_runtime_api.h>

#include "gpu.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { THREADS = 128 }; /* in a thread block */

/* Whole blocks, aligned to 8 bytes. */
struct work {
    const uint8_t *in;
    uint8_t *out;
    uint64_t blocks, counter;
};

typedef cudaError_t hight_launcher(const struct work *work, const uint8_t *schedule,
                                   enum gpu_operation operation, cudaStream_t stream);

HIDDEN hight_launcher gemel_launch_bitslice, gemel_launch_byteslice, gemel_launch_table,
    gemel_launch_table_uncoalesced;

/* XORs 1 to 7 bytes with the low bytes of `pad`. */
HIDDEN cudaError_t gemel_launch_partial_block(const uint8_t *in, uint8_t *out, unsigned length,
                                              uint64_t pad, cudaStream_t stream);

/* Fails if the build has no code that the current device can run. */
HIDDEN cudaError_t gemel_find_code_for_device(void);

enum { MAX_RATE_WORDS = 21, ROUNDS_A_PASS = 4 };

/* A thread for each of `count` messages. */
struct hash_work {
    const uint8_t *data;
    const uint64_t *starts, *ends; /* NULL if every message has `length` bytes */
    uint64_t length, count;
    uint8_t *out;
    uint64_t output_length;
    uint32_t last_byte_mask;
    uint32_t rate_words, rounds, suffix; /* of a sponge */
    uint64_t initial_value[16];          /* of LSH */
};

typedef cudaError_t hash_launcher(const struct hash_work *work, cudaStream_t stream);

HIDDEN hash_launcher gemel_launch_lsh256, gemel_launch_lsh512, gemel_launch_sponge;

/* Are the messages within `length` bytes, and clear of the outputs? If not, *status says so. */
struct bounds_work {
    const uint8_t *data;
    const uint64_t *starts, *ends;
    uint64_t length, count;
    uintptr_t outputs_start, outputs_end;
    gemel_status *status;
};

HIDDEN cudaError_t gemel_launch_bounds(const struct bounds_work *work, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
