/* Checks every GPU back end against the CPU. */
#include "harness.h"

/* In place from pinned memory, on the device, and between odd addresses in ordinary memory. The
 * guard after the data must survive, and each context must go on from the right place. */
static void check_case(enum gpu_operation operation, size_t length, uint64_t counter) {
    enum { GUARD = 64 };
    size_t size = length + GUARD;
    uint8_t *expected = malloc(size), *in = malloc(size + 1), *out = malloc(size + 1), next[8],
            wanted[8];
    void *pinned = NULL, *device = NULL;
    MUST(expected && in && out && !cudaMalloc(&device, size) && !cudaMallocHost(&pinned, size));
    fill(expected, size);
    memcpy(in + 1, expected, size);
    memcpy(out + 1, expected, size);
    memcpy(pinned, expected, size);
    copy_and_wait(device, pinned, size, cudaMemcpyHostToDevice);
    gemel_hight_ctx cpu = context(operation, key, counter, "portable");
    MUST(!gemel_hight_update(&cpu, expected, expected, length) &&
         !gemel_hight_update(&cpu, key, wanted, 8));

    for (int route = 0; route < 3; route++) {
        gemel_hight_ctx ctx = context(operation, key, counter, backend);
        if (route == 0) {
            MUST(!gemel_hight_update(&ctx, pinned, pinned, length));
        } else if (route == 1) {
            MUST(!gemel_hight_update_device(&ctx, device, device, length, NULL));
            memset(pinned, 0, size);
            copy_and_wait(pinned, device, size, cudaMemcpyDeviceToHost);
        } else {
            MUST(!gemel_hight_update(&ctx, in + 1, out + 1, length));
        }
        MUST(!memcmp(route == 2 ? out + 1 : pinned, expected, size));
        MUST(!gemel_hight_update(&ctx, key, next, 8) && !memcmp(next, wanted, 8));
    }
    free(expected), free(in), free(out), cudaFree(device), cudaFreeHost(pinned);
}

static void check_backend(enum gpu_method method) {
    static const size_t blocks[] = {0, 1, 3, 31, 33, 127, 129, 1023, 1025, 4095, 4097, 10007};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        check_case(GPU_ENCRYPT, 8 * blocks[i], 0);
        check_case(GPU_DECRYPT, 8 * blocks[i], 0);
        check_case(GPU_CTR, 8 * blocks[i] + (i + 5) % 8, 0x0102030405060708);
    }
    for (unsigned bytes = 1; bytes <= 8; bytes++)
        check_case(GPU_CTR, 8 * 1500 + bytes, (UINT64_MAX >> (64 - 8 * bytes)) - 111 * bytes);
    if (method == GPU_BITSLICE) /* more than once round the ring of buffers */
        check_case(GPU_CTR, (41 << 20) + 5, UINT64_MAX - 3000000);
}

/* Streams with different keys, all queued before any is waited for. */
static void check_streams(void) {
    enum { STREAMS = 4, LENGTH = 1 << 20, SIZE = STREAMS * LENGTH };
    uint8_t *expected = malloc(SIZE), *got = malloc(SIZE);
    void *device = NULL;
    cudaStream_t streams[STREAMS];
    gemel_hight_ctx contexts[STREAMS];
    MUST(expected && got && !cudaMalloc(&device, SIZE));
    fill(expected, SIZE);
    copy_and_wait(device, expected, SIZE, cudaMemcpyHostToDevice);
    for (size_t i = 0; i < STREAMS; i++) {
        uint8_t *part = expected + i * LENGTH, *own_key = part;
        gemel_hight_ctx cpu = context(GPU_CTR, own_key, 0, "portable");
        contexts[i] = context(GPU_CTR, own_key, 0, backend);
        MUST(!gemel_hight_update(&cpu, part, part, LENGTH));
        MUST(!cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking));
    }
    for (size_t i = 0; i < STREAMS; i++) {
        uint8_t *part = (uint8_t *)device + i * LENGTH;
        MUST(!gemel_hight_update_device(&contexts[i], part, part, LENGTH, streams[i]));
    }
    for (size_t i = 0; i < STREAMS; i++)
        MUST(!cudaStreamSynchronize(streams[i]) && !cudaStreamDestroy(streams[i]));
    copy_and_wait(got, device, SIZE, cudaMemcpyDeviceToHost);
    MUST(!memcmp(got, expected, SIZE));
    free(expected), free(got), cudaFree(device);
}

#ifdef CUDA_IS_EMULATED
static void check_failures(void) {
    uint8_t data[99] = {0}, zeros[99] = {0};
    gemel_hight_ctx ctx = context(GPU_CTR, key, 0, backend), before;
    MUST(!gemel_hight_update(&ctx, key, (uint8_t[3]){0}, 3));
    MUST(gemel_hight_update_device(&ctx, (uint64_t[1]){0}, (uint64_t[1]){0}, 8, NULL) ==
         GEMEL_ERROR_LENGTH);
    memcpy(&before, &ctx, sizeof ctx);
    for (int allowed = 0; allowed < 3; allowed++) {
        gemel_emulated_gpu.allocations_left = allowed;
        MUST(gemel_hight_update(&ctx, data, data, 99) == GEMEL_ERROR_GPU_MEMORY);
        MUST(!memcmp(data, zeros, 99) && !memcmp(&ctx, &before, sizeof ctx));
        MUST(gemel_emulated_gpu.live_allocations == 0);
    }
    gemel_emulated_gpu.lack_of_code = cudaErrorNoKernelImageForDevice;
    MUST(gemel_hight_init(&ctx, GEMEL_HIGHT_ECB, GEMEL_ENCRYPT, key, 16, NULL, 0, backend) ==
         GEMEL_ERROR_GPU_DEVICE);
    MUST(!memcmp(&ctx, &before, sizeof ctx));
    gemel_emulated_gpu.absence = cudaErrorInsufficientDriver;
    MUST(gemel_backend_check(backend, GEMEL_PRIMITIVE_HIGHT) == GEMEL_ERROR_GPU_DRIVER);
    gemel_emulated_gpu.absence = cudaErrorNoDevice;
    MUST(gemel_backend_check(backend, GEMEL_PRIMITIVE_HIGHT) == GEMEL_ERROR_GPU_DEVICE);
}
#endif

int main(void) {
    require_gpu();
    for (enum gpu_method method = 0; method < GPU_METHODS; method++) {
        backend = backends[method];
        check_backend(method);
        check_streams();
        printf("%s agrees with the CPU\n", backend);
    }
#ifdef CUDA_IS_EMULATED
    check_failures();
#endif
    return 0;
}
