/* Checks every GPU back end against the CPU and then, on a real GPU, times it. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "bytes.h"
#include "launch.h"

static const char *const backends[GPU_METHODS] = {"cuda", "cuda-byteslice", "cuda-table",
                                                  "cuda-table-uncoalesced"};
static const uint8_t *const key = (const uint8_t *)"0123456789abcdef";
static const char *backend = "cuda";

#define MUST(condition) must(condition, #condition, __LINE__)

static void must(bool holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed on '%s': %s\n", __FILE__, line, backend, what);
        exit(1);
    }
}

static gemel_hight_ctx context(enum gpu_operation operation, uint64_t counter, const char *name) {
    gemel_hight_ctx ctx;
    uint8_t iv[8];
    bool ctr = operation == GPU_CTR;
    store_be64(iv, counter);
    MUST(!gemel_hight_init(&ctx, ctr ? GEMEL_HIGHT_CTR : GEMEL_HIGHT_ECB,
                           operation == GPU_DECRYPT ? GEMEL_DECRYPT : GEMEL_ENCRYPT, key, 16, iv,
                           ctr ? 8 : 0, name));
    return ctx;
}

static void fill(uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)((uint32_t)i * 2654435761u >> 24);
}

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
    MUST(!cudaMemcpyAsync(device, pinned, size, cudaMemcpyHostToDevice, NULL) &&
         !cudaStreamSynchronize(NULL));
    gemel_hight_ctx cpu = context(operation, counter, "portable");
    MUST(!gemel_hight_update(&cpu, expected, expected, length) &&
         !gemel_hight_update(&cpu, key, wanted, 8));

    for (int route = 0; route < 3; route++) {
        gemel_hight_ctx ctx = context(operation, counter, backend);
        if (route == 0) {
            MUST(!gemel_hight_update(&ctx, pinned, pinned, length));
        } else if (route == 1) {
            MUST(!gemel_hight_update_device(&ctx, device, device, length, NULL));
            memset(pinned, 0, size);
            MUST(!cudaMemcpyAsync(pinned, device, size, cudaMemcpyDeviceToHost, NULL) &&
                 !cudaStreamSynchronize(NULL));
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

#ifdef CUDA_IS_EMULATED
static void check_failures(void) {
    uint8_t data[99] = {0}, zeros[99] = {0};
    gemel_hight_ctx ctx = context(GPU_CTR, 0, backend), before;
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
#else
enum { TIMED_BYTES = 1 << 30, REPEATS = 5 };

static double now(void) {
    struct timespec t;
    MUST(!cudaDeviceSynchronize());
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

/* Sets `best` to the highest rate, in Gbit/s, at which the statement gets through TIMED_BYTES. */
#define TIME(best, statement)                                                                      \
    for (int repeat = (best = 0, 0); repeat < REPEATS; repeat++) {                                 \
        double start = now();                                                                      \
        statement;                                                                                 \
        double latest = 8e-9 * TIMED_BYTES / (now() - start);                                      \
        best = latest > best ? latest : best;                                                      \
    }

/* Both ways at once, as the library copies. */
static double copy_rate(void *device, void *pinned) {
    void *other_device, *other_pinned;
    cudaStream_t in, out;
    double rate;
    MUST(!cudaMalloc(&other_device, TIMED_BYTES) && !cudaMallocHost(&other_pinned, TIMED_BYTES));
    MUST(!cudaStreamCreate(&in) && !cudaStreamCreate(&out));
    TIME(rate, MUST(!cudaMemcpyAsync(device, pinned, TIMED_BYTES, cudaMemcpyHostToDevice, in) &&
                    !cudaMemcpyAsync(other_pinned, other_device, TIMED_BYTES,
                                     cudaMemcpyDeviceToHost, out)));
    cudaFree(other_device), cudaFreeHost(other_pinned), cudaStreamDestroy(in),
        cudaStreamDestroy(out);
    return rate;
}

static void time_backends(void) {
    static const char *const operations[] = {"ECB encrypt", "ECB decrypt", "CTR"};
    void *device, *pinned, *ordinary = malloc(TIMED_BYTES);
    MUST(ordinary && !cudaMalloc(&device, TIMED_BYTES) && !cudaMallocHost(&pinned, TIMED_BYTES));
    fill(pinned, TIMED_BYTES);
    fill(ordinary, TIMED_BYTES);
    printf("Gbit/s on 1 GiB. Copying both ways at once: %.0f\n\n", copy_rate(device, pinned));
    printf("%-24s%-13s%8s%11s%13s%15s\n", "back end", "mode", "threads", "on device", "from pinned",
           "from ordinary");
    for (enum gpu_operation operation = GPU_ENCRYPT; operation <= GPU_CTR; operation++) {
        double rate, from_pinned, from_ordinary;
        for (enum gpu_method method = 0; method < GPU_METHODS; method++) {
            gemel_hight_ctx ctx = context(operation, 0, backend = backends[method]);
            struct gpu_task task = {method,          operation, ctx.schedule, device, device,
                                    TIMED_BYTES / 8, 0};
            double best = 0;
            unsigned best_threads = 0;
            for (unsigned threads = 32; threads <= MAX_THREADS; threads += 32) {
                TIME(rate, MUST(!gemel_launchers[method](&task, threads, NULL)));
                if (rate > best)
                    best = rate, best_threads = threads;
            }
            TIME(from_pinned, MUST(!gemel_hight_update(&ctx, pinned, pinned, TIMED_BYTES)));
            TIME(from_ordinary, MUST(!gemel_hight_update(&ctx, ordinary, ordinary, TIMED_BYTES)));
            printf("%-24s%-13s%8u%11.0f%13.0f%15.0f\n", backend, operations[operation],
                   best_threads, best, from_pinned, from_ordinary);
        }
        gemel_hight_ctx cpu = context(operation, 0, NULL);
        TIME(rate, MUST(!gemel_hight_update(&cpu, ordinary, ordinary, TIMED_BYTES)));
        printf("%-24s%-13s%47.0f\n", "fastest CPU kernel", operations[operation], rate);
    }
    free(ordinary), cudaFree(device), cudaFreeHost(pinned);
}
#endif

int main(void) {
    gemel_status status = gemel_backend_check("cuda", GEMEL_PRIMITIVE_HIGHT);
    if (status) {
        fprintf(stderr, "error: %s\n", gemel_status_text(status));
        return 1;
    }
    for (enum gpu_method method = 0; method < GPU_METHODS; method++) {
        backend = backends[method];
        check_backend(method);
        printf("%s agrees with the CPU\n", backend);
    }
#ifdef CUDA_IS_EMULATED
    check_failures();
#else
    time_backends();
#endif
    return 0;
}
