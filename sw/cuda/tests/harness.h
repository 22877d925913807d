/* What the programs that check and time the GPU back ends share. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "../host/runtime.h"

static const char *const backends[GPU_METHODS] = {"cuda", "cuda-byteslice", "cuda-table",
                                                  "cuda-table-uncoalesced"};
static const uint8_t *const key = (const uint8_t *)"0123456789abcdef";
extern const char *subject; /* what a failure names */

#define MUST(condition) must(condition, #condition, __FILE__, __LINE__)

static inline void must(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed on '%s': %s\n", file, line, subject, what);
        exit(1);
    }
}

static inline void require_gpu(void) {
    gemel_status status = gemel_backend_check(backends[GPU_BITSLICE], GEMEL_PRIMITIVE_HIGHT);
    if (status) {
        fprintf(stderr, "error: %s\n", gemel_status_text(status));
        exit(1);
    }
}

/* Each buffer is an allocation of its own, so that a sanitizer sees any access past its end. */
static inline uint8_t *allocate(enum memory_kind kind, size_t length) {
    void *memory = NULL;
    length += !length;
    MUST(kind == DEVICE_MEMORY      ? !cudaMalloc(&memory, length)
         : kind == SHARED_WITH_HOST ? !cudaMallocHost(&memory, length)
                                    : (memory = malloc(length)) != NULL);
    return memory;
}

static inline void release(enum memory_kind kind, void *memory) {
    if (kind == ORDINARY_MEMORY)
        free(memory);
    else
        MUST(!(kind == DEVICE_MEMORY ? cudaFree(memory) : cudaFreeHost(memory)));
}

static inline void copy(void *to, const void *from, size_t length) {
    MUST(!cudaStreamSynchronize(NULL) &&
         !cudaMemcpyAsync(to, from, length, cudaMemcpyDefault, NULL) &&
         !cudaStreamSynchronize(NULL));
}

static inline uint8_t *duplicate(enum memory_kind kind, const void *bytes, size_t length) {
    uint8_t *memory = allocate(kind, length);
    copy(memory, bytes, length);
    return memory;
}

static inline bool holds(const void *anywhere, const void *expected, size_t length) {
    uint8_t *got = duplicate(ORDINARY_MEMORY, anywhere, length);
    bool same = !memcmp(got, expected, length);
    free(got);
    return same;
}

/* In ordinary memory. A block which lands in another's place then shows. */
static inline uint8_t *random_bytes(size_t length) {
    uint8_t *bytes = allocate(ORDINARY_MEMORY, length);
    uint64_t state = length;
    for (size_t i = 0; i < length; i += 8) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        store_le(bytes + i, state ^ state >> 32, smaller(length - i, 8));
    }
    return bytes;
}

static inline gemel_hight_ctx context(enum gpu_operation operation, const uint8_t *with_key,
                                      uint64_t counter, const char *backend) {
    gemel_hight_ctx ctx;
    uint8_t iv[8];
    bool ctr = operation == GPU_CTR;
    store_be64(iv, counter);
    MUST(!gemel_hight_init(&ctx, ctr ? GEMEL_HIGHT_CTR : GEMEL_HIGHT_ECB,
                           operation == GPU_DECRYPT ? GEMEL_DECRYPT : GEMEL_ENCRYPT, with_key, 16,
                           iv, ctr ? 8 : 0, backend));
    return ctx;
}

/* LSH if it has word_bits, and otherwise a sponge. */
struct function {
    const char *name;
    size_t output_length;
    unsigned word_bits;
    gemel_sponge_params params;
};

static inline gemel_status hash_on_gpu(const struct function *f,
                                       const gemel_device_messages *messages, void *outputs) {
    unsigned bits = (unsigned)f->params.digest_bits;
    return f->word_bits
               ? gemel_lsh_many_device(f->word_bits, bits, messages, outputs, NULL)
               : gemel_sponge_many_device(&f->params, messages, outputs, f->output_length, NULL);
}

/* The same for messages on the host. */
static inline void hash_on_cpu(const struct function *f, const gemel_device_messages *messages,
                               uint8_t *outputs) {
    enum { BATCH = 256 };
    const void *starts[BATCH];
    size_t lengths[BATCH], row = messages->count ? messages->length / messages->count : 0;
    for (size_t first = 0; first < messages->count; first += BATCH) {
        size_t count = smaller(messages->count - first, BATCH);
        for (size_t i = 0, k = first; i < count; i++, k++) {
            size_t start = messages->starts ? messages->starts[k] : k * row;
            starts[i] = (const uint8_t *)messages->data + start;
            lengths[i] = messages->starts ? messages->ends[k] - start : row;
        }
        uint8_t *out = outputs + first * f->output_length;
        unsigned bits = (unsigned)f->params.digest_bits;
        MUST(f->word_bits ? !gemel_lsh_many(f->word_bits, bits, starts, lengths, count, out, NULL)
                          : !gemel_sponge_many(&f->params, starts, lengths, count, out,
                                               f->output_length, NULL));
    }
}

void check_hight(void);
void check_hashes(void);
