/* For one thread at a time. */
#include <stdlib.h>
#include <string.h>

#include "cuda_runtime_api.h"

struct emulated_gpu gemel_emulated_gpu = {.allocations_left = -1};
static struct emulated_gpu *const gpu = &gemel_emulated_gpu;

enum { DEVICES = 2 };
static int current_device;
static unsigned resets;

static struct allocation {
    void *memory;
    size_t size;
    struct cudaPointerAttributes attributes;
    struct allocation *next;
} *allocations;

static cudaError_t allocate(void **memory, size_t size, enum cudaMemoryType type) {
    if (!gpu->allocations_left)
        return cudaErrorMemoryAllocation;
    struct allocation *made = malloc(sizeof *made);
    if (!made || !(*memory = calloc(size, 1)))
        abort();
    *made = (struct allocation){*memory, size, {type, current_device}, allocations};
    allocations = made;
    gpu->allocations_left -= gpu->allocations_left > 0;
    gpu->live_allocations++;
    return cudaSuccess;
}

static struct allocation **find(const void *memory) {
    struct allocation **link = &allocations;
    while (*link && (uintptr_t)memory - (uintptr_t)(*link)->memory >= (*link)->size)
        link = &(*link)->next;
    return link;
}

cudaError_t cudaMalloc(void **memory, size_t size) {
    return allocate(memory, size, cudaMemoryTypeDevice);
}

cudaError_t cudaMallocHost(void **memory, size_t size) {
    return allocate(memory, size, cudaMemoryTypeHost);
}

cudaError_t cudaFree(void *memory) {
    struct allocation **link = find(memory), *found = *link;
    if (found) {
        *link = found->next;
        gpu->live_allocations--;
        free(found->memory), free(found);
    }
    return cudaSuccess;
}

cudaError_t cudaFreeHost(void *memory) {
    return cudaFree(memory);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *memory) {
    struct allocation *found = *find(memory);
    *attributes = found ? found->attributes : (struct cudaPointerAttributes){0};
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    current_device = device;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    *device = current_device;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = DEVICES;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    (void)device;
    strcpy(properties->name, "emulated on the host");
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    while (allocations)
        cudaFree(allocations->memory);
    resets++;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    (void)attributes, (void)kernel;
    return gpu->lack_of_code;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    (void)flags;
    return cudaMallocHost(stream, 1);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return cudaFreeHost(stream);
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
    (void)stream;
    *id = resets * DEVICES + (unsigned)current_device;
    return cudaSuccess;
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
