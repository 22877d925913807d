/* Host buffers of any size through a ring of device buffers. Each slot has a stream of its own, so
 * one chunk is copied in while another is computed and a third is copied out. */
#include "bytes.h"
#include "launch.h"

enum { SLOTS = 4, CHUNK_BYTES = 8 << 20 };

static launcher *const launchers[GPU_METHODS] = {gemel_launch_bitslice, gemel_launch_byteslice,
                                                 gemel_launch_table,
                                                 gemel_launch_table_uncoalesced};

static gemel_status translate(cudaError_t error) {
    switch (error) {
    case cudaSuccess:
        return GEMEL_OK;
    case cudaErrorInsufficientDriver:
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
    default:
        return GEMEL_ERROR_GPU;
    }
}

gemel_status gemel_gpu_available(void) {
    int devices = 0;
    cudaError_t error = cudaGetDeviceCount(&devices);
    if (!error)
        error = devices ? gemel_find_code_for_device() : cudaErrorNoDevice;
    return translate(error);
}

gemel_status gemel_gpu_run_device(const struct gpu_task *task, unsigned tail, uint64_t pad,
                                  void *stream) {
    cudaError_t error = cudaSuccess;
    if (task->blocks)
        error = launchers[task->method](task, DEFAULT_THREADS, stream);
    if (tail && !error)
        error = gemel_launch_tail(task->in + 8 * task->blocks, task->out + 8 * task->blocks, tail,
                                  pad, stream);
    return translate(error);
}

struct slot {
    cudaStream_t stream;
    void *device;
    void *staging;        /* pinned; only if the caller's memory is not */
    uint8_t *destination; /* of what is on its way to `staging` */
    size_t length;
};

static bool is_pinned(const void *memory) {
    struct cudaPointerAttributes attributes;
    return !cudaPointerGetAttributes(&attributes, memory) && attributes.type == cudaMemoryTypeHost;
}

static cudaError_t open_slot(struct slot *slot, size_t size, bool staged) {
    cudaError_t error = cudaStreamCreateWithFlags(&slot->stream, cudaStreamNonBlocking);
    if (!error)
        error = cudaMalloc(&slot->device, size);
    if (!error && staged)
        error = cudaMallocHost(&slot->staging, size);
    return error;
}

static void close_slot(struct slot *slot, size_t size) {
    if (slot->device) {
        cudaMemsetAsync(slot->device, 0, size, slot->stream);
        cudaStreamSynchronize(slot->stream);
        cudaFree(slot->device);
    }
    if (slot->staging) {
        wipe(slot->staging, size);
        cudaFreeHost(slot->staging);
    }
    if (slot->stream)
        cudaStreamDestroy(slot->stream);
}

static cudaError_t collect(struct slot *slot) {
    cudaError_t error = cudaStreamSynchronize(slot->stream);
    if (!error && slot->destination)
        memcpy(slot->destination, slot->staging, slot->length);
    slot->destination = NULL;
    return error;
}

static cudaError_t submit(struct slot *slot, const struct gpu_task *task, size_t offset,
                          size_t length) {
    const void *from = task->in + offset;
    void *to = task->out + offset;
    if (slot->staging) {
        cudaError_t error = collect(slot);
        if (error)
            return error;
        slot->destination = to;
        slot->length = length;
        from = to = memcpy(slot->staging, from, length);
    }
    struct gpu_task chunk = *task;
    chunk.in = chunk.out = slot->device;
    chunk.blocks = length / 8;
    chunk.counter += offset / 8;
    cudaError_t error =
        cudaMemcpyAsync(slot->device, from, length, cudaMemcpyHostToDevice, slot->stream);
    if (!error)
        error = launchers[task->method](&chunk, DEFAULT_THREADS, slot->stream);
    if (!error)
        error = cudaMemcpyAsync(to, slot->device, length, cudaMemcpyDeviceToHost, slot->stream);
    return error;
}

gemel_status gemel_gpu_run_host(const struct gpu_task *task) {
    size_t length = 8 * task->blocks, size = smaller(length, CHUNK_BYTES);
    if (!length)
        return GEMEL_OK;
    size_t chunks = (length - 1) / size + 1, used = smaller(chunks, SLOTS);
    bool staged = !is_pinned(task->in) || !is_pinned(task->out);

    /* Everything is allocated first, so that running out of memory leaves the buffers alone. */
    struct slot slots[SLOTS] = {{0}};
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < used && !error; i++)
        error = open_slot(&slots[i], size, staged);
    for (size_t i = 0; i < chunks && !error; i++)
        error = submit(&slots[i % SLOTS], task, i * size, smaller(size, length - i * size));
    for (size_t i = 0; i < used && !error; i++)
        error = collect(&slots[i]);
    for (size_t i = 0; i < used; i++)
        close_slot(&slots[i], size);
    return translate(error);
}
