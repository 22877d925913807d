/* Hashing many messages, one a lane. */
#ifndef GEMEL_BATCH_H
#define GEMEL_BATCH_H

#include "context.h"

enum { MAX_STATE_BYTES = 200, MAX_PADDED_BYTES = 2 * 192 };

/* What the scheduler needs to know about a hash. */
struct batch {
    gemel_primitive primitive;
    backend_choice choice;
    const uint8_t *initial_state;
    size_t state_words, block_bytes, output_length;
    size_t output_words;     /* how much of the state write_output reads */
    size_t output_per_block; /* longer outputs are squeezed by absorbing zeros */
    unsigned rounds, suffix; /* of a sponge */
    uint64_t digest_bits;

    void (*absorb)(const struct batch *, const struct kernel *, uint8_t *state,
                   const uint8_t *const blocks[], size_t count);
    /* Pads the `length` bytes that follow a message's whole blocks; returns the blocks made. */
    size_t (*pad)(const struct batch *, uint8_t *padded, size_t length);
    void (*write_output)(const struct batch *, const uint8_t *state, uint8_t *output, size_t length,
                         bool last);
};

HIDDEN gemel_status gemel_check_messages(const void *const messages[], const size_t lengths[],
                                         size_t count, const void *outputs, size_t output_length);

HIDDEN void gemel_run_batch(const struct batch *batch, const void *const messages[],
                            const size_t lengths[], size_t count, uint8_t *outputs);

/* Copy `words` words, to or from one lane of an interleaved state. */
HIDDEN void gemel_put_lane(const struct kernel *kernel, uint8_t *lanes, size_t lane,
                           const uint8_t *state, size_t words);
HIDDEN void gemel_get_lane(const struct kernel *kernel, const uint8_t *lanes, size_t lane,
                           uint8_t *state, size_t words);

#endif
