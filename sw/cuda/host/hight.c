/* HIGHT on buffers of any size, anywhere. */
#include "runtime.h"

static hight_launcher *const launchers[GPU_METHODS] = {gemel_launch_bitslice,
                                                       gemel_launch_byteslice, gemel_launch_table,
                                                       gemel_launch_table_uncoalesced};

/* Queues `length` bytes of the task, from `offset`: its head, or whole blocks and then any tail. */
static cudaError_t launch(const struct gpu_task *task, size_t offset, size_t length,
                          const uint8_t *in, uint8_t *out, cudaStream_t stream) {
    const uint8_t *pad = offset < task->head ? task->head_pad : task->tail_pad;
    struct work work = {in, out, length / 8, task->counter + offset / 8};
    cudaError_t error = cudaSuccess;
    if (work.blocks)
        error = launchers[task->method](&work, task->schedule, task->operation, stream);
    if (length % 8 && !error)
        error = gemel_launch_partial_block(in + 8 * work.blocks, out + 8 * work.blocks, length % 8,
                                           load_le(pad, 8), stream);
    return error;
}

static cudaError_t queue_directly(const struct gpu_task *task, cudaStream_t stream) {
    size_t head = task->head;
    cudaError_t error = launch(task, 0, head, task->in, task->out, stream);
    return error
               ? error
               : launch(task, head, task->length - head, task->in + head, task->out + head, stream);
}

/* Each slot has a stream of its own, so one chunk is copied in while another is computed and a
 * third is copied out. The runtime finds out what memory the caller's is, and stages it if it must.
 */
static cudaError_t run_through_slots(const struct gpu_task *task) {
    struct workspace *workspace;
    cudaError_t error = gemel_workspace_take(&workspace);
    if (error)
        return error;
    size_t used[SLOTS] = {0};
    for (size_t i = 0, at = 0, length; at < task->length && !error; i = (i + 1) % SLOTS) {
        length = at < task->head ? task->head : smaller(task->length - at, SLOT_BYTES);
        used[i] = larger(used[i], length);
        uint8_t *slot = workspace->slots + i * SLOT_BYTES;
        cudaStream_t stream = workspace->streams[i];
        error = cudaMemcpyAsync(slot, task->in + at, length, cudaMemcpyDefault, stream);
        if (!error)
            error = launch(task, at, length, slot, slot, stream);
        if (!error)
            error = cudaMemcpyAsync(task->out + at, slot, length, cudaMemcpyDefault, stream);
        at += length;
    }
    for (size_t i = 0; i < SLOTS && used[i]; i++)
        error = gemel_gpu_finish(error, workspace->slots + i * SLOT_BYTES, used[i],
                                 workspace->streams[i]);
    gemel_workspace_give_back(workspace);
    return error;
}

static gemel_status locate(const struct gpu_task *task, enum memory_kind *in,
                           enum memory_kind *out) {
    gemel_status status = gemel_gpu_locate(task->in, in);
    return status ? status : gemel_gpu_locate(task->out, out);
}

gemel_status gemel_gpu_queue_hight(const struct gpu_task *task, void *stream) {
    enum memory_kind in, out;
    gemel_status status = locate(task, &in, &out);
    if (status)
        return status;
    bool aligned =
        ((uintptr_t)(task->in + task->head) | (uintptr_t)(task->out + task->head)) % 8 == 0;
    if (in != ORDINARY_MEMORY && out != ORDINARY_MEMORY && aligned)
        return gemel_gpu_status(queue_directly(task, stream));
    cudaError_t error = cudaStreamSynchronize(stream);
    return gemel_gpu_status(error ? error : run_through_slots(task));
}

gemel_status gemel_gpu_run_hight(const struct gpu_task *task, void *stream) {
    enum memory_kind in, out;
    gemel_status status = locate(task, &in, &out);
    if (status)
        return status;
    if (in != DEVICE_MEMORY && out != DEVICE_MEMORY)
        return gemel_gpu_status(run_through_slots(task));
    status = gemel_gpu_queue_hight(task, stream);
    return status ? status : gemel_device_stream_wait(stream);
}
