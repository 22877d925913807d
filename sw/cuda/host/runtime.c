#define _POSIX_C_SOURCE 200809L
#include "runtime.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

gemel_status gemel_gpu_status(cudaError_t error) {
    switch (error) {
    case cudaSuccess:
        return GEMEL_OK;
    case cudaErrorInsufficientDriver:
    case cudaErrorCallRequiresNewerDriver:
    case cudaErrorCompatNotSupportedOnDevice:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorStubLibrary:
    case cudaErrorSystemDriverMismatch:
    case cudaErrorUnsupportedPtxVersion:
        return GEMEL_ERROR_GPU_DRIVER;
    case cudaErrorNoDevice:
    case cudaErrorDevicesUnavailable:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
        return GEMEL_ERROR_GPU_DEVICE;
    case cudaErrorMemoryAllocation:
        return GEMEL_ERROR_GPU_MEMORY;
    case cudaErrorInitializationError: /* the parent used CUDA, but not through this library */
        return GEMEL_ERROR_GPU_FORK;
    default:
        return GEMEL_ERROR_GPU;
    }
}

/* A child of a fork inherits the runtime's state but not the driver's, so it must make no call. */
static gemel_status start_runtime(void) {
    static atomic_long process;
    if (process)
        return process == getpid() ? GEMEL_OK : GEMEL_ERROR_GPU_FORK;
    int devices = 0;
    cudaError_t error = cudaGetDeviceCount(&devices);
    if (error || !devices)
        return gemel_gpu_status(error ? error : cudaErrorNoDevice);
    process = getpid();
    return GEMEL_OK;
}

gemel_status gemel_gpu_available(void) {
    gemel_status status = start_runtime();
    return status ? status : gemel_gpu_status(gemel_find_code_for_device());
}

gemel_status gemel_gpu_locate(const void *memory, enum memory_kind *kind) {
    struct cudaPointerAttributes found;
    int device;
    gemel_status status = start_runtime();
    if (status || (status = gemel_gpu_status(cudaGetDevice(&device))) ||
        (status = gemel_gpu_status(cudaPointerGetAttributes(&found, memory))))
        return status;
    *kind = found.type == cudaMemoryTypeDevice         ? DEVICE_MEMORY
            : found.type == cudaMemoryTypeUnregistered ? ORDINARY_MEMORY
                                                       : SHARED_WITH_HOST;
    return *kind == DEVICE_MEMORY && found.device != device ? GEMEL_ERROR_GPU_POINTER : GEMEL_OK;
}

gemel_status gemel_device_check_pointer(const void *memory) {
    enum memory_kind kind;
    gemel_status status = gemel_gpu_locate(memory, &kind);
    return !status && kind == ORDINARY_MEMORY ? GEMEL_ERROR_GPU_POINTER : status;
}

gemel_status gemel_device_stream_create(void **stream) {
    cudaStream_t made;
    gemel_status status = stream ? start_runtime() : GEMEL_ERROR_NULL;
    if (!status)
        status = gemel_gpu_status(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking));
    if (!status)
        *stream = made;
    return status;
}

gemel_status gemel_device_stream_wait(void *stream) {
    gemel_status status = start_runtime();
    return status ? status : gemel_gpu_status(cudaStreamSynchronize(stream));
}

gemel_status gemel_device_stream_destroy(void *stream) {
    gemel_status status = start_runtime();
    return status ? status : gemel_gpu_status(cudaStreamDestroy(stream));
}

cudaError_t gemel_gpu_finish(cudaError_t error, void *used, size_t length, cudaStream_t stream) {
    cudaError_t wiped = length ? cudaMemsetAsync(used, 0, length, stream) : cudaSuccess;
    cudaError_t waited = cudaStreamSynchronize(stream);
    return error ? error : wiped ? wiped : waited;
}

static struct workspace *idle;
static atomic_flag idle_lock = ATOMIC_FLAG_INIT; /* held for a few instructions */

static void discard(struct workspace *workspace) {
    for (int i = 0; i < SLOTS; i++)
        if (workspace->streams[i])
            cudaStreamDestroy(workspace->streams[i]);
    cudaFree(workspace->slots);
    cudaFreeHost(workspace->pinned);
    free(workspace);
}

static cudaError_t create(struct workspace **workspace, unsigned long long owner) {
    struct workspace *made = calloc(1, sizeof *made);
    if (!made)
        return cudaErrorMemoryAllocation;
    void *slots = NULL, *pinned = NULL;
    cudaError_t error = cudaMalloc(&slots, SLOTS * SLOT_BYTES);
    if (!error)
        error = cudaMallocHost(&pinned, PINNED_BYTES);
    *made = (struct workspace){.slots = slots, .pinned = pinned, .owner = owner};
    for (int i = 0; i < SLOTS && !error; i++)
        error = cudaStreamCreateWithFlags(&made->streams[i], cudaStreamNonBlocking);
    if (error)
        discard(made);
    else
        *workspace = made;
    return error;
}

/* No two default streams ever have one ID. That tells devices apart, and also retires the
 * workspaces whose memory a cudaDeviceReset has freed. */
cudaError_t gemel_workspace_take(struct workspace **workspace) {
    unsigned long long owner;
    cudaError_t error = cudaStreamGetId(cudaStreamLegacy, &owner);
    if (error)
        return error;
    while (atomic_flag_test_and_set(&idle_lock))
        continue;
    struct workspace **link = &idle;
    while (*link && (*link)->owner != owner)
        link = &(*link)->next;
    if ((*workspace = *link))
        *link = (*link)->next;
    atomic_flag_clear(&idle_lock);
    return *workspace ? cudaSuccess : create(workspace, owner);
}

void gemel_workspace_give_back(struct workspace *workspace) {
    while (atomic_flag_test_and_set(&idle_lock))
        continue;
    workspace->next = idle;
    idle = workspace;
    atomic_flag_clear(&idle_lock);
}
