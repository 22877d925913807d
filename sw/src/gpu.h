/* What sw/src asks of the GPU back ends. */
#ifndef GEMEL_GPU_H
#define GEMEL_GPU_H

#include "gemel.h"
#include "kernel.h"

/* In the order of their rows in backends.def. */
enum gpu_method {
    GPU_BITSLICE,
    GPU_BYTESLICE,
    GPU_TABLE,
    GPU_TABLE_UNCOALESCED,
    GPU_METHODS,
    NO_GPU
};
enum gpu_operation { GPU_ENCRYPT, GPU_DECRYPT, GPU_CTR };

struct gpu_task {
    enum gpu_method method;
    enum gpu_operation operation;
    const uint8_t *schedule;
    const uint8_t *in;
    uint8_t *out;
    size_t blocks;
    uint64_t counter;
};

#ifdef GEMEL_CUDA
/* Of a backend_choice. */
HIDDEN enum gpu_method gemel_gpu_method(uint8_t choice);

HIDDEN gemel_status gemel_gpu_available(void);

/* The buffers are on the host. Returns when the output is complete. */
HIDDEN gemel_status gemel_gpu_run_host(const struct gpu_task *task);

/* The buffers are on the device. Queues the blocks, then `tail` more bytes to be XORed with `pad`.
 */
HIDDEN gemel_status gemel_gpu_run_device(const struct gpu_task *task, unsigned tail, uint64_t pad,
                                         void *stream);
#else
#define gemel_gpu_method(choice) NO_GPU
#define gemel_gpu_available() GEMEL_ERROR_BACKEND_UNKNOWN
#define gemel_gpu_run_host(task) ((void)(task), GEMEL_ERROR_BACKEND_UNKNOWN)
#define gemel_gpu_run_device(task, tail, pad, stream)                                              \
    ((void)(task), (void)(stream), GEMEL_ERROR_BACKEND_UNKNOWN)
#endif

#endif
