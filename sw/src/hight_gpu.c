/* HIGHT's updates on a CUDA back end. */
#include "gpu.h"
#include "hight_blocks.h"

static struct gpu_task gpu_task(const gemel_hight_ctx *ctx, const void *in, void *out,
                                size_t length) {
    enum gpu_operation ecb = ctx->direction == GEMEL_ENCRYPT ? GPU_ENCRYPT : GPU_DECRYPT;
    return (struct gpu_task){.method = gemel_gpu_method(ctx->backend),
                             .operation = ctx->mode == GEMEL_HIGHT_CTR ? GPU_CTR : ecb,
                             .schedule = ctx->schedule,
                             .in = in,
                             .out = out,
                             .blocks = length / 8,
                             .counter = load_be64(ctx->chain)};
}

/* The CPU does CTR's partial blocks at either end, last, so that a failure changes nothing. */
gemel_status gemel_hight_update_on_gpu(struct hight_work *work, const uint8_t *in, uint8_t *out,
                                       size_t length) {
    size_t head = smaller(length, keystream_left(work->ctx)), tail = (length - head) % 8;
    struct gpu_task task = gpu_task(work->ctx, in + head, out + head, length - head);
    gemel_status status = gemel_gpu_run_host(&task);
    if (status)
        return status;
    gemel_hight_ctr(work, in, out, head);
    store_be64(work->ctx->chain, task.counter + task.blocks);
    gemel_hight_ctr(work, in + length - tail, out + length - tail, tail);
    return GEMEL_OK;
}

gemel_status gemel_hight_update_device(gemel_hight_ctx *ctx, const void *input, void *output,
                                       size_t length, void *stream) {
    gemel_status status = check_cipher(ctx, input, output, length);
    if (status)
        return status;
    if (gemel_gpu_method(ctx->backend) == NO_GPU)
        return GEMEL_ERROR_BACKEND_ALGORITHM;
    if (((uintptr_t)input | (uintptr_t)output) % 8)
        return GEMEL_ERROR_PARAMETER;
    if (keystream_left(ctx) || (ctx->mode == GEMEL_HIGHT_ECB && length % 8))
        return GEMEL_ERROR_LENGTH;
    struct gpu_task task = gpu_task(ctx, input, output, length);
    gemel_hight_ctx next = *ctx;
    struct hight_work work;
    uint8_t pad[8] = {0};
    begin_work(&work, &next);
    store_be64(next.chain, task.counter + task.blocks);
    gemel_hight_ctr(&work, pad, pad, length % 8);
    status = gemel_gpu_run_device(&task, length % 8, load_le(pad, 8), stream);
    if (!status)
        *ctx = next;
    gemel_wipe(&next, sizeof next);
    gemel_wipe(pad, sizeof pad);
    end_work(&work);
    return status;
}
