#include <stdlib.h>
#include <string.h>

#include "cuda_runtime_api.h"

struct emulated_gpu gemel_emulated_gpu = {.allocations_left = -1};
static struct emulated_gpu *const gpu = &gemel_emulated_gpu;

cudaError_t cudaGetDeviceCount(int *count) {
    *count = !gpu->absence;
    return gpu->absence;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    (void)device;
    strcpy(properties->name, "emulated on the host");
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    (void)attributes, (void)kernel;
    return gpu->lack_of_code;
}

cudaError_t cudaMalloc(void **memory, size_t size) {
    if (!gpu->allocations_left || !(*memory = malloc(size)))
        return cudaErrorMemoryAllocation;
    gpu->allocations_left -= gpu->allocations_left > 0;
    gpu->live_allocations++;
    return cudaSuccess;
}

cudaError_t cudaMallocHost(void **memory, size_t size) {
    cudaError_t error = cudaMalloc(memory, size);
    if (!error)
        gpu->pinned = *memory;
    return error;
}

cudaError_t cudaFree(void *memory) {
    gpu->live_allocations--;
    free(memory);
    return cudaSuccess;
}

cudaError_t cudaFreeHost(void *memory) {
    gpu->pinned = NULL;
    return cudaFree(memory);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *memory) {
    attributes->type = memory == gpu->pinned ? cudaMemoryTypeHost : cudaMemoryTypeUnregistered;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    (void)flags;
    return cudaMalloc(stream, 1);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return cudaFree(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    (void)stream;
    return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    (void)kind, (void)stream;
    memcpy(to, from, size);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) {
    (void)stream;
    memset(to, value, size);
    return cudaSuccess;
}
