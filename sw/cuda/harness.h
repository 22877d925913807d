/* What the programs that check and time the GPU back ends share. */
#include <stdio.h>
#include <stdlib.h>

#include "bytes.h"
#include "launch.h"

static const char *const backends[GPU_METHODS] = {"cuda", "cuda-byteslice", "cuda-table",
                                                  "cuda-table-uncoalesced"};
static const uint8_t *const key = (const uint8_t *)"0123456789abcdef";
static const char *backend = "cuda"; /* the one that a failure names */

#define MUST(condition) must(condition, #condition, __FILE__, __LINE__)

static void must(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed on '%s': %s\n", file, line, backend, what);
        exit(1);
    }
}

static void require_gpu(void) {
    gemel_status status = gemel_backend_check("cuda", GEMEL_PRIMITIVE_HIGHT);
    if (status) {
        fprintf(stderr, "error: %s\n", gemel_status_text(status));
        exit(1);
    }
}

static gemel_hight_ctx context(enum gpu_operation operation, const uint8_t *with_key,
                               uint64_t counter, const char *name) {
    gemel_hight_ctx ctx;
    uint8_t iv[8];
    bool ctr = operation == GPU_CTR;
    store_be64(iv, counter);
    MUST(!gemel_hight_init(&ctx, ctr ? GEMEL_HIGHT_CTR : GEMEL_HIGHT_ECB,
                           operation == GPU_DECRYPT ? GEMEL_DECRYPT : GEMEL_ENCRYPT, with_key, 16,
                           iv, ctr ? 8 : 0, name));
    return ctx;
}

/* Random bytes, so that a block which lands in another's place shows. */
static void fill(uint8_t *bytes, size_t length) {
    uint64_t state = 1;
    for (size_t i = 0; i < length; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        bytes[i] = (uint8_t)(state >> 56);
    }
}

static void copy_and_wait(void *to, const void *from, size_t length, enum cudaMemcpyKind kind) {
    MUST(!cudaMemcpyAsync(to, from, length, kind, NULL) && !cudaStreamSynchronize(NULL));
}
