/* Defines the launcher LAUNCH from a HIGHT method's `struct keys`, expand_keys() and run_thread(),
 * and its fill_shared() if it USES_SHARED_MEMORY. The keys travel as a kernel argument, which puts
 * them in constant memory and lets streams with different keys run together. */

#ifdef __CUDACC__
template <enum gpu_operation operation>
static __global__ void __launch_bounds__(THREADS, 3)
    KERNEL_NAME(const struct work work, const __grid_constant__ struct keys keys) {
#ifdef USES_SHARED_MEMORY
    fill_shared(&keys, threadIdx.x);
    __syncthreads();
#endif
    run_thread(&work, &keys, (uint64_t)blockIdx.x * THREADS + threadIdx.x, operation);
}

static cudaError_t run_grid(const struct work *work, const struct keys *keys,
                            enum gpu_operation operation, unsigned groups, cudaStream_t stream) {
    auto kernel = operation == GPU_ENCRYPT   ? KERNEL_NAME<GPU_ENCRYPT>
                  : operation == GPU_DECRYPT ? KERNEL_NAME<GPU_DECRYPT>
                                             : KERNEL_NAME<GPU_CTR>;
    void *arguments[] = {(void *)work, (void *)keys};
    return cudaLaunchKernel(kernel, groups, THREADS, arguments, 0, stream);
}
#else
static cudaError_t run_grid(const struct work *work, const struct keys *keys,
                            enum gpu_operation operation, unsigned groups, cudaStream_t stream) {
    (void)stream;
    for (uint64_t group = 0; group < groups; group++) {
#ifdef USES_SHARED_MEMORY
        memset(&shared, 0, sizeof shared);
        for (unsigned thread = 0; thread < THREADS; thread++)
            fill_shared(keys, thread);
#endif
        for (unsigned thread = 0; thread < THREADS; thread++)
            run_thread(work, keys, group * THREADS + thread, operation);
    }
    return cudaSuccess;
}
#endif

cudaError_t LAUNCH(const struct work *work, const uint8_t *schedule, enum gpu_operation operation,
                   cudaStream_t stream) {
    enum { GROUP_BLOCKS = THREADS * THREAD_BLOCKS };
    struct keys keys;
    expand_keys(&keys, schedule);
    unsigned groups = (unsigned)((work->blocks + GROUP_BLOCKS - 1) / GROUP_BLOCKS);
    cudaError_t error = run_grid(work, &keys, operation, groups, stream);
    wipe(&keys, sizeof keys);
    return error;
}
