/* What the host code knows of the GPU kernels. */
#ifndef GEMEL_CUDA_LAUNCH_H
#define GEMEL_CUDA_LAUNCH_H

#include <cuda_runtime_api.h>

#include "gpu.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { DEFAULT_THREADS = 128, MAX_THREADS = 512 };

/* Queues the task on a stream, with `threads` a thread block: a multiple of 32. */
typedef cudaError_t launcher(const struct gpu_task *task, unsigned threads, cudaStream_t stream);

HIDDEN launcher gemel_launch_bitslice, gemel_launch_byteslice, gemel_launch_table,
    gemel_launch_table_uncoalesced;

/* XORs 1 to 7 bytes with the low bytes of `pad`. */
HIDDEN cudaError_t gemel_launch_tail(const uint8_t *in, uint8_t *out, unsigned length, uint64_t pad,
                                     cudaStream_t stream);

/* Fails if the build has no code that the current device can run. */
HIDDEN cudaError_t gemel_find_code_for_device(void);

#ifdef __cplusplus
}
#endif

#endif
