/* HIGHT's updates on a CUDA back end. */
#include "gpu.h"
#include "hight_blocks.h"

/* The context moves on in a copy, so that a failure changes nothing. */
NEVER_INLINE gemel_status update_by(gpu_route *route, void *stream, struct hight_work *work,
                                    const uint8_t *in, uint8_t *out, size_t length) {
    gemel_hight_ctx *ctx = work->ctx, next = *ctx;
    enum gpu_operation ecb = ctx->direction == GEMEL_ENCRYPT ? GPU_ENCRYPT : GPU_DECRYPT;
    struct gpu_task task = {.method = gemel_gpu_method(ctx->backend),
                            .operation = ctx->mode == GEMEL_HIGHT_CTR ? GPU_CTR : ecb,
                            .schedule = ctx->schedule,
                            .in = in,
                            .out = out,
                            .length = length,
                            .head = smaller(length, keystream_left(ctx))};
    work->ctx = &next;
    gemel_hight_ctr(work, task.head_pad, task.head_pad, task.head);
    task.counter = load_be64(next.chain);
    store_be64(next.chain, task.counter + (length - task.head) / 8);
    gemel_hight_ctr(work, task.tail_pad, task.tail_pad, (length - task.head) % 8);
    work->ctx = ctx;
    gemel_status status = route(&task, stream);
    if (!status)
        *ctx = next;
    gemel_wipe(&next, sizeof next);
    gemel_wipe(&task, sizeof task);
    return status;
}

gemel_status gemel_hight_update_on_gpu(struct hight_work *work, const uint8_t *in, uint8_t *out,
                                       size_t length) {
    return update_by(gemel_gpu_run_hight, NULL, work, in, out, length);
}

gemel_status gemel_hight_update_device(gemel_hight_ctx *ctx, const void *input, void *output,
                                       size_t length, void *stream) {
    gemel_status status = check_cipher(ctx, input, output, length);
    if (status)
        return status;
    if (gemel_gpu_method(ctx->backend) == NO_GPU)
        return GEMEL_ERROR_BACKEND_ALGORITHM;
    if (ctx->mode == GEMEL_HIGHT_ECB && length % 8)
        return GEMEL_ERROR_LENGTH;
    if (!length)
        return GEMEL_OK;
    struct hight_work work;
    begin_work(&work, ctx);
    status = update_by(gemel_gpu_queue_hight, stream, &work, input, output, length);
    end_work(&work);
    return status;
}
