/* Defines the launcher LAUNCH from a method's `struct keys`, expand_keys() and run_thread(), and
 * its fill_shared() if it USES_SHARED_MEMORY. The keys travel as a kernel argument, which puts them
 * in constant memory and lets streams with different keys run together. */
#include <assert.h>

static_assert(sizeof(struct work) + sizeof(struct keys) <= 4096,
              "before CUDA 12.1, a kernel's arguments may not exceed 4 KiB");

#ifdef __CUDACC__
template <enum gpu_operation operation>
static __global__ void __launch_bounds__(MAX_THREADS)
    KERNEL_NAME(const struct work work, const __grid_constant__ struct keys keys) {
#ifdef USES_SHARED_MEMORY
    fill_shared(&keys, threadIdx.x, blockDim.x);
    __syncthreads();
#endif
    run_thread(&work, &keys, (uint64_t)blockIdx.x * blockDim.x + threadIdx.x, operation);
}

static cudaError_t run_grid(const struct work *work, const struct keys *keys,
                            enum gpu_operation operation, unsigned groups, unsigned threads,
                            cudaStream_t stream) {
    auto kernel = operation == GPU_ENCRYPT   ? KERNEL_NAME<GPU_ENCRYPT>
                  : operation == GPU_DECRYPT ? KERNEL_NAME<GPU_DECRYPT>
                                             : KERNEL_NAME<GPU_CTR>;
    void *arguments[] = {(void *)work, (void *)keys};
    return cudaLaunchKernel(kernel, groups, threads, arguments, 0, stream);
}
#else
static cudaError_t run_grid(const struct work *work, const struct keys *keys,
                            enum gpu_operation operation, unsigned groups, unsigned threads,
                            cudaStream_t stream) {
    (void)stream;
    for (uint64_t group = 0; group < groups; group++) {
#ifdef USES_SHARED_MEMORY
        memset(&shared, 0, sizeof shared);
        for (unsigned thread = 0; thread < threads; thread++)
            fill_shared(keys, thread, threads);
#endif
        for (unsigned thread = 0; thread < threads; thread++)
            run_thread(work, keys, group * threads + thread, operation);
    }
    return cudaSuccess;
}
#endif

cudaError_t LAUNCH(const struct gpu_task *task, unsigned threads, cudaStream_t stream) {
    struct work work = {task->in, task->out, task->blocks, task->counter};
    struct keys keys;
    expand_keys(&keys, task->schedule);
    size_t group_blocks = (size_t)threads * THREAD_BLOCKS;
    unsigned groups = (unsigned)((task->blocks + group_blocks - 1) / group_blocks);
    cudaError_t error = run_grid(&work, &keys, task->operation, groups, threads, stream);
    wipe(&keys, sizeof keys);
    return error;
}
