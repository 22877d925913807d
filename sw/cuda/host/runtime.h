/* What the host code asks of the CUDA runtime. */
#ifndef GEMEL_CUDA_RUNTIME_H
#define GEMEL_CUDA_RUNTIME_H

#include "../launch.h"
#include "context.h"

HIDDEN gemel_status gemel_gpu_status(cudaError_t error);

/* Kernels reach the last two. Only the host's own code cannot reach the last. */
enum memory_kind { ORDINARY_MEMORY, SHARED_WITH_HOST, DEVICE_MEMORY };

/* Refuses the memory of another device. Every call starts here, so this refuses a fork too. */
HIDDEN gemel_status gemel_gpu_locate(const void *memory, enum memory_kind *kind);

enum { SLOTS = 4, SLOT_BYTES = 8 << 20, PINNED_BYTES = 2 << 20 };

/* What a call needs beyond its caller's buffers. Allocating and freeing that takes a millisecond
 * and waits for the whole device, so workspaces are kept for later calls. */
struct workspace {
    cudaStream_t streams[SLOTS];
    uint8_t *slots;  /* SLOTS * SLOT_BYTES on the device */
    uint8_t *pinned; /* PINNED_BYTES on the host */
    unsigned long long owner;
    struct workspace *next;
};

HIDDEN cudaError_t gemel_workspace_take(struct workspace **workspace);

/* The caller has wiped what it used, and its streams are idle. */
HIDDEN void gemel_workspace_give_back(struct workspace *workspace);

/* Wipes device memory after the work on a stream, and waits. An earlier `error` is kept. */
HIDDEN cudaError_t gemel_gpu_finish(cudaError_t error, void *used, size_t length,
                                    cudaStream_t stream);

#endif
