/* KT128 and KT256 of a buffer on the device. The final node is serial and sets the pace, so the
 * host absorbs one batch of chaining values while the GPU makes the next. */
#include "runtime.h"

enum { CHUNK = GEMEL_KT_CHUNK_BYTES, LEAF = 0x0b, BATCH_BYTES = PINNED_BYTES / 2 };

struct tree {
    gemel_kt_ctx ctx;
    struct workspace *workspace;
    size_t used; /* of each half of the pinned memory, and of each of two slots */
};

/* The first chunk, and the parts of a leaf that an update cuts, are hashed on the host. */
static cudaError_t absorb_on_host(struct tree *tree, const uint8_t *data, size_t length) {
    if (!length)
        return cudaSuccess;
    uint8_t *copy = tree->workspace->pinned;
    cudaStream_t stream = tree->workspace->streams[0];
    tree->used = larger(tree->used, length);
    cudaError_t error = cudaMemcpyAsync(copy, data, length, cudaMemcpyDefault, stream);
    if (!error && !(error = cudaStreamSynchronize(stream)))
        gemel_kt_update(&tree->ctx, copy, length);
    return error;
}

static cudaError_t queue_leaves(struct tree *tree, const uint8_t *chunks, size_t count,
                                unsigned half) {
    const gemel_sponge_params *params = &tree->ctx.trunk.params;
    struct hash_work work = {.data = chunks,
                             .length = CHUNK,
                             .count = count,
                             .out = tree->workspace->slots + half * SLOT_BYTES,
                             .output_length = 200 - params->rate,
                             .last_byte_mask = 0xff,
                             .rate_words = params->rate / 8,
                             .rounds = params->rounds,
                             .suffix = LEAF};
    cudaStream_t stream = tree->workspace->streams[half];
    size_t length = count * work.output_length;
    tree->used = larger(tree->used, length);
    cudaError_t error = gemel_launch_sponge(&work, stream);
    return error ? error
                 : cudaMemcpyAsync(tree->workspace->pinned + half * BATCH_BYTES, work.out, length,
                                   cudaMemcpyDefault, stream);
}

static cudaError_t absorb_leaves(struct tree *tree, const uint8_t *chunks, size_t count) {
    size_t batch = BATCH_BYTES / (200 - tree->ctx.trunk.params.rate), queued = 0;
    cudaError_t error = cudaSuccess;
    for (unsigned half = 0; (count || queued) && !error; half ^= 1) {
        size_t next = smaller(count, batch);
        if (next)
            error = queue_leaves(tree, chunks, next, half);
        if (queued && !error && !(error = cudaStreamSynchronize(tree->workspace->streams[!half])))
            gemel_kt_update_leaves(&tree->ctx, tree->workspace->pinned + !half * BATCH_BYTES,
                                   queued);
        chunks += next * CHUNK, count -= next, queued = next;
    }
    return error;
}

static cudaError_t absorb(struct tree *tree, const uint8_t *data, size_t length) {
    uint64_t taken = tree->ctx.length;
    size_t head = smaller(length, taken ? (CHUNK - taken % CHUNK) % CHUNK : CHUNK);
    size_t tail = (length - head) % CHUNK;
    cudaError_t error = absorb_on_host(tree, data, head);
    if (!error)
        error = absorb_leaves(tree, data + head, (length - head) / CHUNK);
    return error ? error : absorb_on_host(tree, data + (length - tail), tail);
}

gemel_status gemel_kt_update_device(gemel_kt_ctx *ctx, const void *data, size_t length,
                                    void *stream) {
    gemel_status status = missing(data, length) ? GEMEL_ERROR_NULL : gemel_kt_lend(ctx, NULL, 0);
    if (status || !length || (status = gemel_device_check_pointer(data)))
        return status;
    struct tree tree = {.ctx = *ctx};
    cudaError_t error = cudaStreamSynchronize(stream);
    if (!error && !(error = gemel_workspace_take(&tree.workspace))) {
        error = absorb(&tree, data, length);
        for (unsigned half = 0; half < 2; half++) {
            error = gemel_gpu_finish(error, tree.workspace->slots + half * SLOT_BYTES, tree.used,
                                     tree.workspace->streams[half]);
            wipe(tree.workspace->pinned + half * BATCH_BYTES, tree.used);
        }
        gemel_workspace_give_back(tree.workspace);
    }
    if (!error)
        *ctx = tree.ctx;
    wipe(&tree, sizeof tree);
    return gemel_gpu_status(error);
}
