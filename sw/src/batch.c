/* The lane scheduler. All lanes run until the first of them reaches the end of a stretch of blocks;
 * a lane whose message is done takes the next one; and once too few are busy to pay for the wide
 * kernel, the single-message kernel finishes them. */
#include "batch.h"

struct lane {
    const uint8_t *next;
    size_t blocks;        /* left in this stretch; 0 when the lane is idle */
    size_t padded_blocks; /* the stretch to come, if this one is the message itself */
    uint8_t *output;
    size_t output_left;
    uint8_t padded[MAX_PADDED_BYTES];
};

static inline void copy_words(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step,
                              size_t words, size_t size) {
#if GEMEL_X86 || GEMEL_AARCH64
#pragma GCC unroll 16
#endif
    for (size_t i = 0; i < words; i++)
        memcpy(to + i * to_step * size, from + i * from_step * size, size);
}

/* Constant sizes turn each memcpy into a move, and LSH's constant count removes the loop. */
static void copy_lane(const struct kernel *kernel, uint8_t *to, size_t to_step, const uint8_t *from,
                      size_t from_step, size_t words) {
    size_t size = primitive_word_bytes(kernel->primitive);
    if (MAX_HASH_LANES > 1 && words == 16 && size == 8)
        copy_words(to, to_step, from, from_step, 16, 8);
    else if (MAX_HASH_LANES > 1 && words == 16 && size == 4)
        copy_words(to, to_step, from, from_step, 16, 4);
    else if (size == 8)
        copy_words(to, to_step, from, from_step, words, 8);
    else if (size == 4)
        copy_words(to, to_step, from, from_step, words, 4);
    else
        copy_words(to, to_step, from, from_step, words, size);
}

void gemel_put_lane(const struct kernel *kernel, uint8_t *lanes, size_t lane, const uint8_t *state,
                    size_t words) {
    copy_lane(kernel, lanes + lane * primitive_word_bytes(kernel->primitive), kernel->lanes, state,
              1, words);
}

void gemel_get_lane(const struct kernel *kernel, const uint8_t *lanes, size_t lane, uint8_t *state,
                    size_t words) {
    copy_lane(kernel, state, 1, lanes + lane * primitive_word_bytes(kernel->primitive),
              kernel->lanes, words);
}

static void turn_to_padding(struct lane *lane) {
    lane->next = lane->padded;
    lane->blocks = lane->padded_blocks;
    lane->padded_blocks = 0;
}

static void start(const struct batch *batch, struct lane *lane, const uint8_t *message,
                  size_t length, uint8_t *output) {
    /* A division takes some CPUs longer than a short message's share of the kernel. */
    lane->blocks = length < batch->block_bytes ? 0 : length / batch->block_bytes;
    size_t rest = length - lane->blocks * batch->block_bytes;
    if (rest)
        memcpy(lane->padded, message + (length - rest), rest);
    lane->padded_blocks = batch->pad(batch, lane->padded, rest);
    lane->next = message;
    lane->output = output;
    lane->output_left = batch->output_length;
    if (!lane->blocks)
        turn_to_padding(lane);
}

/* A CPU takes some lines to notice a new stream of loads, and by then a short message has ended. */
static void prefetch_start(const uint8_t *message, size_t length) {
#if GEMEL_X86
    for (size_t at = 0; at < smaller(length, 1024); at += 64)
        __builtin_prefetch(message + at);
#endif
    (void)message, (void)length;
}

static void take_output(const struct batch *batch, struct lane *lane, const uint8_t *state) {
    size_t length = smaller(lane->output_left, batch->output_per_block);
    lane->output_left -= length;
    batch->write_output(batch, state, lane->output, length, !lane->output_left);
    lane->output += length;
    if (lane->output_left) {
        memset(lane->padded, 0, batch->block_bytes);
        lane->padded_blocks = 1;
        turn_to_padding(lane);
    }
}

static void finish_alone(const struct batch *batch, const struct kernel *single, struct lane *lane,
                         uint8_t *state) {
    while (lane->blocks) {
        batch->absorb(batch, single, state, &lane->next, lane->blocks);
        lane->blocks = 0;
        if (lane->padded_blocks)
            turn_to_padding(lane);
        else
            take_output(batch, lane, state);
    }
}

/* Runs until some lane ends a stretch. */
static void advance(const struct batch *batch, const struct kernel *wide, struct lane lanes[],
                    uint8_t *states, uint8_t *scratch) {
    const struct lane *shortest = lanes;
    for (size_t k = 1; k < MAX_HASH_LANES; k++)
        if (lanes[k].blocks && (!shortest->blocks || lanes[k].blocks < shortest->blocks))
            shortest = &lanes[k];
    size_t count = shortest->blocks;

    /* An idle lane needs something that is safe to read. */
    const uint8_t *blocks[MAX_HASH_LANES];
    for (size_t k = 0; k < wide->lanes; k++)
        blocks[k] = lanes[k].blocks ? lanes[k].next : shortest->next;
    batch->absorb(batch, wide, states, blocks, count);

    for (size_t k = 0; k < wide->lanes; k++) {
        struct lane *lane = &lanes[k];
        if (!lane->blocks)
            continue;
        lane->next += count * batch->block_bytes;
        lane->blocks -= count;
        if (lane->blocks)
            continue;
        if (lane->padded_blocks) {
            turn_to_padding(lane);
        } else {
            gemel_get_lane(wide, states, k, scratch, batch->output_words);
            take_output(batch, lane, scratch);
        }
    }
}

void gemel_run_batch(const struct batch *batch, const void *const messages[],
                     const size_t lengths[], size_t count, uint8_t *outputs) {
    const struct kernel *wide = gemel_pick(batch->choice, batch->primitive, count);
    const struct kernel *single = gemel_pick(batch->choice, batch->primitive, 1);
    CACHE_ALIGNED uint8_t states[MAX_HASH_LANES * MAX_STATE_BYTES];
    uint8_t state[MAX_STATE_BYTES];
    struct lane lanes[MAX_HASH_LANES];
    size_t states_bytes = wide->lanes * batch->state_words * primitive_word_bytes(wide->primitive);
    memset(states, 0, states_bytes);
    for (size_t k = 0; k < MAX_HASH_LANES; k++)
        lanes[k].blocks = 0;

    for (size_t started = 0;;) {
        size_t busy = 0;
        for (size_t k = 0; k < wide->lanes; k++) {
            if (!lanes[k].blocks && started < count) {
                start(batch, &lanes[k], messages[started], lengths[started],
                      outputs + started * batch->output_length);
                gemel_put_lane(wide, states, k, batch->initial_state, batch->state_words);
                size_t later = started + wide->lanes;
                if (later < count)
                    prefetch_start(messages[later], lengths[later]);
                started++;
            }
            busy += lanes[k].blocks != 0;
        }
        if (started == count &&
            (!busy || gemel_pick(batch->choice, batch->primitive, busy)->lanes == 1))
            break;
        advance(batch, wide, lanes, states, state);
    }
    for (size_t k = 0; k < smaller(wide->lanes, count); k++) {
        if (lanes[k].blocks) {
            gemel_get_lane(wide, states, k, state, batch->state_words);
            finish_alone(batch, single, &lanes[k], state);
        }
        gemel_wipe(lanes[k].padded, smaller(2 * batch->block_bytes, MAX_PADDED_BYTES));
    }
    gemel_wipe(states, states_bytes);
    gemel_wipe(state, sizeof state);
}

gemel_status gemel_check_messages(const void *const messages[], const size_t lengths[],
                                  size_t count, const void *outputs, size_t output_length) {
    if (missing(messages, count) || missing(lengths, count) ||
        (count && missing(outputs, output_length)))
        return GEMEL_ERROR_NULL;
    if (count && output_length > SIZE_MAX / count)
        return GEMEL_ERROR_LENGTH;
    for (size_t i = 0; i < count; i++)
        if (missing(messages[i], lengths[i]))
            return GEMEL_ERROR_NULL;
    return GEMEL_OK;
}
