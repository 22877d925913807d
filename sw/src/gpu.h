/* What HIGHT's modes and the dispatcher ask of the GPU back ends. */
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

/* `head` bytes, then whole blocks, then the rest. Only CTR has bytes outside the blocks, and the
 * host works out their keystream. */
struct gpu_task {
    enum gpu_method method;
    enum gpu_operation operation;
    const uint8_t *schedule;
    const uint8_t *in;
    uint8_t *out;
    size_t length, head;
    uint64_t counter; /* of the first whole block */
    uint8_t head_pad[8], tail_pad[8];
};

typedef gemel_status gpu_route(const struct gpu_task *task, void *stream);

#ifdef GEMEL_CUDA
/* Of a backend_choice. */
HIDDEN enum gpu_method gemel_gpu_method(uint8_t choice);

HIDDEN gemel_status gemel_gpu_available(void);

/* Follows the work on `stream`, and may return before the output is complete. */
HIDDEN gpu_route gemel_gpu_queue_hight;

/* Returns when the output is complete. Only buffers on the device wait for the stream. */
HIDDEN gpu_route gemel_gpu_run_hight;
#else
#define gemel_gpu_method(choice) NO_GPU
#define gemel_gpu_available() GEMEL_ERROR_BACKEND_UNKNOWN
#define gemel_gpu_queue_hight NULL
#define gemel_gpu_run_hight NULL
#endif

#endif
