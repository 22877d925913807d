/* Defines the launcher LAUNCH, which calls run_thread() for each message of a `struct WORK`. */

#ifdef __CUDACC__
static __global__ void __launch_bounds__(THREADS) KERNEL_NAME(const struct WORK work) {
    uint64_t thread = (uint64_t)blockIdx.x * THREADS + threadIdx.x;
    if (thread < work.count)
        run_thread(&work, thread);
}

cudaError_t LAUNCH(const struct WORK *work, cudaStream_t stream) {
    unsigned groups = (unsigned)((work->count + THREADS - 1) / THREADS);
    void *arguments[] = {(void *)work};
    return cudaLaunchKernel(KERNEL_NAME, groups, THREADS, arguments, 0, stream);
}
#else
cudaError_t LAUNCH(const struct WORK *work, cudaStream_t stream) {
    (void)stream;
    for (uint64_t thread = 0; thread < work->count; thread++)
        run_thread(work, thread);
    return cudaSuccess;
}
#endif
