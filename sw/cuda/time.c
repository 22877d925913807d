/* `gemel_cuda_time BYTES` times the GPU back ends, and compares what it timed with the CPU's
 * result. It prints the GPU's name, and then lines of: subject, mode, route and Gbit/s. */
#define _POSIX_C_SOURCE 200809L
#include <time.h>

#include "harness.h"

enum { REPEATS = 5 };

static const char *const modes[] = {"ECB encrypt", "ECB decrypt", "CTR"};
static size_t length;
static uint8_t *expected;
static struct buffers {
    void *in, *out;
} device, pinned, ordinary;

static double now(void) {
    struct timespec t;
    MUST(!cudaDeviceSynchronize());
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

/* Prints the best rate at which `succeeds`, a condition, gets through the buffers. */
#define TIME(subject, mode, route, succeeds)                                                       \
    do {                                                                                           \
        double best = 0;                                                                           \
        for (int repeat = 0; repeat < REPEATS; repeat++) {                                         \
            double start = now();                                                                  \
            MUST(succeeds);                                                                        \
            double rate = 8e-9 * (double)length / (now() - start);                                 \
            best = rate > best ? rate : best;                                                      \
        }                                                                                          \
        printf("%s\t%s\t%s\t%f\n", subject, mode, route, best);                                    \
    } while (0)

static bool update(gemel_hight_ctx ctx, struct buffers buffers) {
    return !gemel_hight_update(&ctx, buffers.in, buffers.out, length);
}

static bool update_device(gemel_hight_ctx ctx) {
    return !gemel_hight_update_device(&ctx, device.in, device.out, length, NULL);
}

/* Clearing the output keeps one route's result from passing for the next one's. */
static void compare_and_clear(void *out) {
    MUST(!memcmp(out, expected, length));
    memset(out, 0, length);
}

/* The host's link is timed both ways at once, as the library uses it. */
static void time_copies(void) {
    cudaStream_t up, down;
    MUST(!cudaStreamCreateWithFlags(&up, cudaStreamNonBlocking) &&
         !cudaStreamCreateWithFlags(&down, cudaStreamNonBlocking));
    TIME("a plain copy", "", "device",
         !cudaMemcpyAsync(device.out, device.in, length, cudaMemcpyDeviceToDevice, NULL));
    TIME("a plain copy", "", "pinned",
         !cudaMemcpyAsync(device.in, pinned.in, length, cudaMemcpyHostToDevice, up) &&
             !cudaMemcpyAsync(pinned.out, device.out, length, cudaMemcpyDeviceToHost, down));
    cudaStreamDestroy(up), cudaStreamDestroy(down);
}

static void time_backend(enum gpu_operation operation) {
    gemel_hight_ctx ctx = context(operation, key, 0, backend);
    MUST(!cudaMemsetAsync(device.out, 0, length, NULL));
    TIME(backend, modes[operation], "device", update_device(ctx));
    copy_and_wait(pinned.out, device.out, length, cudaMemcpyDeviceToHost);
    compare_and_clear(pinned.out);
    TIME(backend, modes[operation], "pinned", update(ctx, pinned));
    compare_and_clear(pinned.out);
    TIME(backend, modes[operation], "ordinary", update(ctx, ordinary));
    compare_and_clear(ordinary.out);
}

static void allocate(void) {
    expected = malloc(length), ordinary.in = malloc(length), ordinary.out = calloc(length, 1);
    MUST(expected && ordinary.in && ordinary.out);
    MUST(!cudaMallocHost(&pinned.in, length) && !cudaMallocHost(&pinned.out, length));
    MUST(!cudaMalloc(&device.in, length) && !cudaMalloc(&device.out, length));
    fill(ordinary.in, length);
    memcpy(pinned.in, ordinary.in, length);
    copy_and_wait(device.in, pinned.in, length, cudaMemcpyHostToDevice);
}

int main(int argc, char **argv) {
    MUST(argc == 2 && (length = strtoull(argv[1], NULL, 10)));
    require_gpu();
    struct cudaDeviceProp gpu;
    MUST(!cudaGetDeviceProperties(&gpu, 0));
    puts(gpu.name);
    allocate();
    time_copies();
    for (enum gpu_operation operation = GPU_ENCRYPT; operation <= GPU_CTR; operation++) {
        gemel_hight_ctx cpu = context(operation, key, 0, NULL);
        TIME("one CPU core", modes[operation], "ordinary",
             update(cpu, (struct buffers){ordinary.in, expected}));
        for (enum gpu_method method = 0; method < GPU_METHODS; method++) {
            backend = backends[method];
            time_backend(operation);
        }
    }
    return 0;
}
