/* Many messages on the device, a thread for each. Whatever the caller has in ordinary memory passes
 * through a workspace: the starts in its first slot, the ends in its second, and the outputs in the
 * other two. */
#include "runtime.h"
#include "sponge.h"

enum { STAGED_BOUNDS = SLOT_BYTES / 8, STAGED_OUTPUT_BYTES = 2 * SLOT_BYTES };

/* The most messages whose thread blocks CUDA can number. */
#define MAX_MESSAGES ((uint64_t)INT32_MAX * THREADS)

struct job {
    hash_launcher *launch;
    struct hash_work work; /* with the caller's pointers */
    enum memory_kind starts, ends, out;
    struct workspace *workspace;
    cudaStream_t stream;
};

static bool lists_are_staged(const struct job *job) {
    return job->work.starts && (job->starts == ORDINARY_MEMORY || job->ends == ORDINARY_MEMORY);
}

static size_t messages_a_launch(const struct job *job) {
    size_t most = lists_are_staged(job) ? STAGED_BOUNDS : SIZE_MAX;
    if (job->out == ORDINARY_MEMORY)
        most = smaller(most, STAGED_OUTPUT_BYTES / job->work.output_length);
    return smaller(most, job->work.count);
}

static cudaError_t stage_list(const uint64_t **list, enum memory_kind kind, size_t first,
                              size_t count, uint8_t *slot, cudaStream_t stream) {
    const uint64_t *part = *list + first;
    *list = kind == ORDINARY_MEMORY ? (const uint64_t *)slot : part;
    return kind == ORDINARY_MEMORY
               ? cudaMemcpyAsync(slot, part, 8 * count, cudaMemcpyDefault, stream)
               : cudaSuccess;
}

/* The next messages from `first`, where a kernel can find them. */
static cudaError_t stage_messages(struct hash_work *part, const struct job *job, size_t first) {
    *part = job->work;
    part->count = smaller(job->work.count - first, messages_a_launch(job));
    part->out += first * part->output_length;
    if (!part->starts) {
        part->data += first * part->length;
        return cudaSuccess;
    }
    uint8_t *slots = job->workspace->slots;
    cudaError_t error =
        stage_list(&part->starts, job->starts, first, part->count, slots, job->stream);
    return error ? error
                 : stage_list(&part->ends, job->ends, first, part->count, slots + SLOT_BYTES,
                              job->stream);
}

static gemel_status check_bounds(const struct job *job) {
    gemel_status *verdict = (gemel_status *)job->workspace->pinned;
    uintptr_t outputs = (uintptr_t)job->work.out;
    struct bounds_work bounds = {.data = job->work.data,
                                 .length = job->work.length,
                                 .outputs_start = outputs,
                                 .outputs_end = outputs + job->work.count * job->work.output_length,
                                 .status = verdict};
    *verdict = GEMEL_OK;
    cudaError_t error = cudaSuccess;
    struct hash_work part;
    for (size_t first = 0; first < job->work.count && !error; first += part.count) {
        error = stage_messages(&part, job, first);
        bounds.starts = part.starts, bounds.ends = part.ends, bounds.count = part.count;
        if (!error)
            error = gemel_launch_bounds(&bounds, job->stream);
    }
    error = gemel_gpu_finish(error, NULL, 0, job->stream);
    return error ? gemel_gpu_status(error) : *verdict;
}

static cudaError_t hash_in_parts(const struct job *job) {
    cudaError_t error = cudaSuccess;
    struct hash_work part;
    for (size_t first = 0; first < job->work.count && !error; first += part.count) {
        error = stage_messages(&part, job, first);
        uint8_t *out = part.out;
        if (job->out == ORDINARY_MEMORY)
            part.out = job->workspace->slots + 2 * SLOT_BYTES;
        if (!error)
            error = job->launch(&part, job->stream);
        if (!error && job->out == ORDINARY_MEMORY)
            error = cudaMemcpyAsync(out, part.out, part.count * part.output_length,
                                    cudaMemcpyDefault, job->stream);
    }
    return error;
}

static cudaError_t wipe_workspace(const struct job *job) {
    size_t most = messages_a_launch(job);
    uint8_t *slots = job->workspace->slots;
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < 2 && lists_are_staged(job); i++)
        error = gemel_gpu_finish(error, slots + i * SLOT_BYTES, 8 * most, job->stream);
    size_t outputs = job->out == ORDINARY_MEMORY ? most * job->work.output_length : 0;
    wipe(job->workspace->pinned, sizeof(gemel_status));
    return gemel_gpu_finish(error, slots + 2 * SLOT_BYTES, outputs, job->stream);
}

static gemel_status check_messages(const gemel_device_messages *messages, const void *outputs,
                                   size_t output_length) {
    if (!messages || missing(messages->data, messages->length) ||
        !messages->starts != !messages->ends ||
        (messages->count && missing(outputs, output_length)))
        return GEMEL_ERROR_NULL;
    size_t count = messages->count;
    if (count > MAX_MESSAGES || (count && output_length > SIZE_MAX / count))
        return GEMEL_ERROR_LENGTH;
    if (messages->starts)
        return ((uintptr_t)messages->starts | (uintptr_t)messages->ends) % 8 ? GEMEL_ERROR_PARAMETER
                                                                             : GEMEL_OK;
    if (count ? messages->length % count : messages->length)
        return GEMEL_ERROR_LENGTH;
    uintptr_t data = (uintptr_t)messages->data, out = (uintptr_t)outputs;
    bool overlap = data < out + count * output_length && out < data + messages->length;
    return overlap && messages->length && output_length ? GEMEL_ERROR_OVERLAP : GEMEL_OK;
}

static gemel_status locate(struct job *job) {
    const struct hash_work *work = &job->work;
    gemel_status status = gemel_gpu_locate(work->out, &job->out);
    if (!status && work->length)
        status = gemel_device_check_pointer(work->data);
    if (!status && work->starts && !(status = gemel_gpu_locate(work->starts, &job->starts)))
        status = gemel_gpu_locate(work->ends, &job->ends);
    bool too_long = job->out == ORDINARY_MEMORY && work->output_length > STAGED_OUTPUT_BYTES;
    return !status && too_long ? GEMEL_ERROR_LENGTH : status;
}

/* `work` has the function's parameters so far. */
static gemel_status hash_many(hash_launcher *launch, struct hash_work work,
                              const gemel_device_messages *messages, void *outputs, void *stream) {
    gemel_status status = check_messages(messages, outputs, work.output_length);
    if (status || !messages->count || !work.output_length)
        return status;
    work.data = messages->data, work.starts = messages->starts, work.ends = messages->ends;
    work.length = work.starts ? messages->length : messages->length / messages->count;
    work.count = messages->count, work.out = outputs;
    struct job job = {.launch = launch, .work = work, .stream = stream};
    if ((status = locate(&job)))
        return status;
    if (!work.starts && job.out != ORDINARY_MEMORY)
        return gemel_gpu_status(launch(&work, stream));

    if ((status = gemel_gpu_status(gemel_workspace_take(&job.workspace))))
        return status;
    if (!work.starts || !(status = check_bounds(&job)))
        status = gemel_gpu_status(hash_in_parts(&job));
    gemel_status wiped = gemel_gpu_status(wipe_workspace(&job));
    gemel_workspace_give_back(job.workspace);
    return status ? status : wiped;
}

gemel_status gemel_lsh_many_device(unsigned word_bits, unsigned digest_bits,
                                   const gemel_device_messages *messages, void *digests,
                                   void *stream) {
    gemel_lsh_ctx empty;
    gemel_status status = gemel_lsh_init(&empty, word_bits, digest_bits, "portable");
    if (status)
        return status;
    struct hash_work work = {.output_length = bytes_for_bits(digest_bits),
                             .last_byte_mask = (uint8_t)(0xff << (8 - digest_bits % 8) % 8)};
    memcpy(work.initial_value, empty.cv, 2 * word_bits);
    return hash_many(word_bits == 32 ? gemel_launch_lsh256 : gemel_launch_lsh512, work, messages,
                     digests, stream);
}

gemel_status gemel_sponge_many_device(const gemel_sponge_params *params,
                                      const gemel_device_messages *messages, void *outputs,
                                      size_t output_length, void *stream) {
    gemel_status status = gemel_sponge_check_params(params);
    if (status)
        return status;
    if (!output_length_fits(params, output_length))
        return GEMEL_ERROR_LENGTH;
    /* A suffix of eight bits can leave no room in its block for the padding's last bit. */
    if (params->width_bits != 1600 || params->rate % 8 || params->rate > 8 * MAX_RATE_WORDS ||
        params->rounds % ROUNDS_A_PASS || params->rounds > 24 || params->suffix > 0x7f)
        return GEMEL_ERROR_BACKEND_ALGORITHM;
    struct hash_work work = {.output_length = output_length,
                             .last_byte_mask = 0xffu >> (8 - params->digest_bits % 8) % 8,
                             .rate_words = params->rate / 8,
                             .rounds = params->rounds,
                             .suffix = params->suffix};
    return hash_many(gemel_launch_sponge, work, messages, outputs, stream);
}
