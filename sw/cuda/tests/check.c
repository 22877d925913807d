/* Checks the GPU back ends against the CPU, and then how they share a process. */
#include "harness.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

const char *subject = "cuda";

/* A call that needs a workspace. */
static gemel_status encrypt_on_host(gemel_hight_ctx *ctx) {
    uint8_t got[99] = {0}, expected[99] = {0};
    gemel_hight_ctx before = *ctx, cpu = context(GPU_CTR, key, load_be64(ctx->chain), NULL);
    gemel_status status = gemel_hight_update(ctx, got, got, 96);
    MUST(status ? !memcmp(ctx, &before, sizeof before)
                : !gemel_hight_update(&cpu, expected, expected, 96));
    MUST(!memcmp(got, expected, sizeof got));
    return status;
}

/* New memory holds anything. */
static void clear_workspace(void) {
    struct workspace *workspace;
    MUST(!gemel_workspace_take(&workspace));
    MUST(!gemel_gpu_finish(cudaSuccess, workspace->slots, SLOTS * SLOT_BYTES, NULL));
    memset(workspace->pinned, 0, PINNED_BYTES);
    gemel_workspace_give_back(workspace);
}

/* With one thread, every call has used the same workspace. */
static void check_nothing_is_left(void) {
    subject = "wiping";
    struct workspace *workspace;
    uint8_t *zeros = calloc(SLOTS, SLOT_BYTES);
    MUST(zeros && !gemel_workspace_take(&workspace));
    MUST(holds(workspace->slots, zeros, SLOTS * SLOT_BYTES));
    MUST(holds(workspace->pinned, zeros, PINNED_BYTES));
    gemel_workspace_give_back(workspace);
    free(zeros);
}

static void check_fork(void) {
    subject = "fork";
    gemel_hight_ctx ctx = context(GPU_CTR, key, 0, "cuda");
    fflush(stdout);
    pid_t child = fork();
    if (!child)
        _exit(encrypt_on_host(&ctx) != GEMEL_ERROR_GPU_FORK ||
              gemel_backend_check("cuda", GEMEL_PRIMITIVE_HIGHT) != GEMEL_ERROR_GPU_FORK);
    int result;
    MUST(waitpid(child, &result, 0) == child && !result && !encrypt_on_host(&ctx));
}

/* The memory of the old workspace may go to the application next. */
static void check_reset(void) {
    subject = "cudaDeviceReset";
    gemel_hight_ctx ctx = context(GPU_CTR, key, 0, "cuda");
    MUST(!encrypt_on_host(&ctx) && !cudaDeviceReset());
    uint8_t *data = random_bytes(SLOTS * SLOT_BYTES);
    uint8_t *device = duplicate(DEVICE_MEMORY, data, SLOTS * SLOT_BYTES);
    MUST(!encrypt_on_host(&ctx) && holds(device, data, SLOTS * SLOT_BYTES));
    free(data), release(DEVICE_MEMORY, device);
}

#ifdef CUDA_IS_EMULATED
static void check_failures(void) {
    subject = "failures";
    struct emulated_gpu *gpu = &gemel_emulated_gpu;
    gemel_hight_ctx ctx = context(GPU_CTR, key, 0, "cuda");
    MUST(!cudaDeviceReset());
    for (int allowed = 0; allowed < 2 + SLOTS; allowed++) {
        gpu->allocations_left = allowed;
        MUST(encrypt_on_host(&ctx) == GEMEL_ERROR_GPU_MEMORY && !gpu->live_allocations);
    }
    gpu->allocations_left = 2 + SLOTS; /* the second call makes none */
    MUST(!encrypt_on_host(&ctx) && !encrypt_on_host(&ctx));
    gpu->allocations_left = -1;

    uint8_t *elsewhere = allocate(DEVICE_MEMORY, 8);
    MUST(!cudaSetDevice(1));
    MUST(gemel_hight_update(&ctx, elsewhere, elsewhere, 8) == GEMEL_ERROR_GPU_POINTER);

    static const cudaError_t of_drivers[] = {
        cudaErrorInsufficientDriver, cudaErrorCallRequiresNewerDriver, cudaErrorJitCompilerNotFound,
        cudaErrorCompatNotSupportedOnDevice};
    for (size_t i = 0; i < sizeof of_drivers / sizeof *of_drivers; i++) {
        gpu->lack_of_code = of_drivers[i];
        MUST(gemel_backend_check("cuda", GEMEL_PRIMITIVE_HIGHT) == GEMEL_ERROR_GPU_DRIVER);
    }
    gpu->lack_of_code = cudaErrorNoKernelImageForDevice;
    MUST(gemel_hight_init(&ctx, GEMEL_HIGHT_ECB, GEMEL_ENCRYPT, key, 16, NULL, 0, "cuda") ==
         GEMEL_ERROR_GPU_DEVICE);
}
#else
static void *encrypt_often(void *counter) {
    gemel_hight_ctx ctx = context(GPU_CTR, key, (uintptr_t)counter, "cuda");
    for (int i = 0; i < 200; i++)
        MUST(!encrypt_on_host(&ctx));
    return NULL;
}

static void check_threads(void) {
    subject = "threads";
    pthread_t threads[8];
    for (size_t i = 0; i < 8; i++)
        MUST(!pthread_create(&threads[i], NULL, encrypt_often, (void *)(i << 32)));
    for (size_t i = 0; i < 8; i++)
        MUST(!pthread_join(threads[i], NULL));
}

static void CUDART_CB block_until_written(void *descriptor) {
    char byte;
    MUST(read(*(int *)descriptor, &byte, 1) == 1);
}

/* The default stream is stuck meanwhile, so a call that waits for it ends in the alarm. */
static void check_other_streams_are_left_alone(void) {
    subject = "a busy default stream";
    gemel_hight_ctx ctx = context(GPU_CTR, key, 0, "cuda");
    int ends[2];
    MUST(!encrypt_on_host(&ctx) && !pipe(ends));
    MUST(!cudaLaunchHostFunc(NULL, block_until_written, &ends[0]));
    alarm(20);
    MUST(!encrypt_on_host(&ctx));
    alarm(0);
    MUST(write(ends[1], "", 1) == 1 && !cudaStreamSynchronize(NULL));
}
#endif

int main(void) {
    require_gpu();
    clear_workspace();
    check_hight();
    check_nothing_is_left();
    check_hashes();
    check_nothing_is_left();
    check_fork();
    check_reset();
#ifdef CUDA_IS_EMULATED
    check_failures();
#else
    check_threads();
    check_other_streams_are_left_alone();
#endif
    return 0;
}
