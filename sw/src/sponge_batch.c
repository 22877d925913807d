/* Many whole messages of any lengths, through the sponge. */
#include "batch.h"
#include "sponge.h"
#include "sponge_lanes.h"

static void absorb_in_batch(const struct batch *batch, const struct kernel *kernel, uint8_t *state,
                            const uint8_t *const blocks[], size_t count) {
    unsigned rate_words = (unsigned)batch->block_bytes / primitive_word_bytes(batch->primitive);
    keccak_entry(kernel)(state, blocks, count, rate_words, batch->rounds);
}

static size_t pad_in_batch(const struct batch *batch, uint8_t *padded, size_t length) {
    size_t blocks = batch->suffix & 0x80 && length == batch->block_bytes - 1 ? 2 : 1;
    memset(padded + length, 0, blocks * batch->block_bytes - length);
    padded[length] = (uint8_t)batch->suffix;
    padded[blocks * batch->block_bytes - 1] ^= 0x80;
    return blocks;
}

static void output_in_batch(const struct batch *batch, const uint8_t *state, uint8_t *output,
                            size_t length, bool last) {
    memcpy(output, state, length);
    if (last)
        trim_last_byte(output, length, batch->digest_bits);
}

static void schedule(backend_choice choice, const gemel_sponge_params *params,
                     const void *const messages[], const size_t lengths[], size_t count,
                     uint8_t *outputs, size_t output_length) {
    static const uint8_t zeros[MAX_STATE_BYTES];
    size_t lane_bytes = params->width_bits / 200;
    struct batch batch = {.primitive = keccak_primitive(params->width_bits),
                          .choice = choice,
                          .initial_state = zeros,
                          .state_words = 25,
                          .output_words =
                              (smaller(output_length, params->rate) + lane_bytes - 1) / lane_bytes,
                          .block_bytes = params->rate,
                          .output_length = output_length,
                          .output_per_block = params->rate,
                          .rounds = params->rounds,
                          .suffix = params->suffix,
                          .digest_bits = params->digest_bits,
                          .absorb = absorb_in_batch,
                          .pad = pad_in_batch,
                          .write_output = output_in_batch};
    gemel_run_batch(&batch, messages, lengths, count, outputs);
}

gemel_status gemel_sponge_many(const gemel_sponge_params *params, const void *const messages[],
                               const size_t lengths[], size_t count, void *outputs,
                               size_t output_length, const char *backend) {
    gemel_status status = gemel_sponge_check_params(params);
    if (status || (status = gemel_check_messages(messages, lengths, count, outputs, output_length)))
        return status;
    if (!output_length_fits(params, output_length))
        return GEMEL_ERROR_LENGTH;
    backend_choice choice;
    if ((status = gemel_choose(backend, keccak_primitive(params->width_bits), &choice)) ||
        !output_length)
        return status;
    if (MAX_KECCAK_LANES > 1 && kernel_can_absorb(params) &&
        gemel_pick(choice, keccak_primitive(params->width_bits), count)->lanes > 1) {
        size_t done =
            gemel_hash_in_step(choice, params, messages, lengths, count, outputs, output_length);
        if (done < count)
            schedule(choice, params, messages + done, lengths + done, count - done,
                     (uint8_t *)outputs + done * output_length, output_length);
        return GEMEL_OK;
    }
    for (size_t i = 0; i < count && !status; i++)
        status = gemel_sponge(params, messages[i], lengths[i],
                              (uint8_t *)outputs + i * output_length, output_length, backend);
    return status;
}
