#include "sponge_lanes.h"

#include "sponge.h"

/* Byte `position` of lane 0's state. Lane k has it 8 k bytes further on. */
static uint8_t *byte_at(const struct lanes *lanes, size_t position) {
    return lanes->states + position / 8 * 8 * lanes->kernel->lanes + position % 8;
}

static void xor_into_each(const struct lanes *lanes, size_t position, uint8_t byte) {
    uint8_t *first = byte_at(lanes, position);
    for (size_t k = 0, used = lanes->used; k < used; k++)
        first[8 * k] ^= byte;
}

/* XORs `length` bytes, from `offset` in each input, into its state at `position`. */
static void xor_inputs(const struct lanes *lanes, size_t position, const void *const inputs[],
                       size_t offset, size_t length) {
    for (size_t n, used = lanes->used; length; length -= n, position += n, offset += n) {
        uint8_t *state = byte_at(lanes, position);
        n = position % 8 || length < 8 ? 1 : 8;
        for (size_t k = 0; k < used; k++, state += 8) {
            const uint8_t *input = (const uint8_t *)inputs[k] + offset;
            if (n == 8)
                store_le(state, load_le(state, 8) ^ load_le(input, 8), 8);
            else
                *state ^= *input;
        }
    }
}

ALWAYS_INLINE void copy_output(const struct lanes *lanes, size_t lane, size_t position,
                               uint8_t *output, size_t length) {
    for (; length && position % 8; length--)
        *output++ = byte_at(lanes, position++)[8 * lane];
    const uint8_t *word = byte_at(lanes, position) + 8 * lane;
    size_t stride = 8u * lanes->kernel->lanes;
    for (; length >= 32; length -= 32, output += 32, word += 4 * stride) {
        uint64_t a = load_le(word, 8), b = load_le(word + stride, 8);
        uint64_t c = load_le(word + 2 * stride, 8), d = load_le(word + 3 * stride, 8);
        store_le(output, a, 8);
        store_le(output + 8, b, 8);
        store_le(output + 16, c, 8);
        store_le(output + 24, d, 8);
    }
    for (; length >= 8; length -= 8, output += 8, word += stride)
        memcpy(output, word, 8);
    for (size_t i = 0; i < length; i++)
        output[i] = word[i];
}

/* `count` times: absorbs `words` words from `offset` in each input, and permutes. */
static void absorb_words(const struct lanes *lanes, unsigned rounds, const void *const inputs[],
                         size_t offset, size_t count, size_t words) {
    const uint8_t *blocks[MAX_KECCAK_LANES];
    for (size_t k = 0; k < lanes->kernel->lanes; k++)
        blocks[k] =
            words ? (const uint8_t *)inputs[k < lanes->used ? k : 0] + offset : lanes->states;
    keccak_entry(lanes->kernel)(lanes->states, blocks, count, (unsigned)words, rounds);
}

static void permute(const struct lanes *lanes, unsigned rounds) {
    absorb_words(lanes, rounds, NULL, 0, 1, 0);
}

/* Pads a block that has `position` bytes, and permutes. Its first `words` words may still be in the
 * inputs, from where the kernel takes them faster than any other code. */
static void end_block(const struct lanes *lanes, const gemel_sponge_params *p, size_t position,
                      const void *const inputs[], size_t offset, size_t words) {
    xor_into_each(lanes, position, (uint8_t)p->suffix);
    if (p->suffix & 0x80 && position == p->rate - 1) {
        absorb_words(lanes, p->rounds, inputs, offset, 1, words);
        words = 0;
    }
    xor_into_each(lanes, p->rate - 1, 0x80);
    absorb_words(lanes, p->rounds, inputs, offset, 1, words);
}

void gemel_absorb_in_lanes(const struct lanes *lanes, const gemel_sponge_params *p,
                           const void *const messages[], size_t from, size_t to) {
    if (!from)
        memset(lanes->states, 0, lanes->kernel->lanes * STATE_BYTES);
    if (to > from)
        absorb_words(lanes, p->rounds, messages, from * p->rate, to - from, p->rate / 8);
}

void gemel_finish_in_lanes(const struct lanes *lanes, const gemel_sponge_params *p,
                           const void *const messages[], size_t blocks, size_t length,
                           uint8_t *outputs, size_t output_length) {
    size_t rest = length - blocks * p->rate, stray = rest % 8;
    xor_inputs(lanes, rest - stray, messages, length - stray, stray);
    end_block(lanes, p, rest, messages, length - rest, rest / 8);
    for (size_t done = 0, n; done < output_length; done += n) {
        n = smaller(output_length - done, p->rate);
        if (done)
            permute(lanes, p->rounds);
        for (size_t k = 0; k < lanes->used; k++)
            copy_output(lanes, k, 0, outputs + k * output_length + done, n);
    }
    for (size_t k = 0; p->digest_bits % 8 && k < lanes->used; k++)
        trim_last_byte(outputs + k * output_length, output_length, p->digest_bits);
}

void gemel_hash_in_lanes(const struct lanes *lanes, const gemel_sponge_params *p,
                         const void *const messages[], size_t length, uint8_t *outputs,
                         size_t output_length) {
    size_t blocks = length < p->rate ? 0 : length / p->rate;
    gemel_absorb_in_lanes(lanes, p, messages, 0, blocks);
    gemel_finish_in_lanes(lanes, p, messages, blocks, length, outputs, output_length);
}

static bool all_equal(const size_t lengths[], size_t count) {
    for (size_t i = 1; i < count; i++)
        if (lengths[i] != lengths[0])
            return false;
    return true;
}

size_t gemel_hash_in_step(backend_choice choice, const gemel_sponge_params *params,
                          const void *const messages[], const size_t lengths[], size_t count,
                          uint8_t *outputs, size_t output_length) {
    CACHE_ALIGNED uint8_t states[MAX_KECCAK_LANES * STATE_BYTES];
    struct lanes lanes = lanes_for(choice, count, states);
    size_t done = 0, dirty = lanes.kernel->lanes * STATE_BYTES;
    for (; done < count; done += lanes.used) {
        if (count - done < lanes.used)
            lanes = lanes_for(choice, count - done, states);
        if (!all_equal(lengths + done, lanes.used))
            break;
        gemel_hash_in_lanes(&lanes, params, messages + done, lengths[done],
                            outputs + done * output_length, output_length);
    }
    gemel_wipe(states, done ? dirty : 0);
    return done;
}

/* A context's sponges take one kernel after another, and only the last may have lanes to spare. */
_Static_assert(sizeof((gemel_sponge_many_ctx *)0)->states / STATE_BYTES >=
                   GEMEL_SPONGE_MANY_MAX + MAX_KECCAK_LANES - 1,
               "room for every lane");

static struct lanes lanes_from(gemel_sponge_many_ctx *ctx, size_t first) {
    const struct kernel *kernel = &gemel_kernels[ctx->kernels[first]];
    return (struct lanes){kernel, smaller(ctx->count - first, kernel->lanes),
                          ctx->states + first * STATE_BYTES};
}

gemel_status gemel_sponge_many_init(gemel_sponge_many_ctx *ctx, const gemel_sponge_params *params,
                                    size_t count, const char *backend) {
    gemel_status status = ctx ? gemel_sponge_check_params(params) : GEMEL_ERROR_NULL;
    if (status)
        return status;
    if (!fits_lanes(params) || count < 1 || count > GEMEL_SPONGE_MANY_MAX)
        return GEMEL_ERROR_PARAMETER;
    backend_choice choice;
    if ((status = gemel_choose(backend, GEMEL_PRIMITIVE_KECCAK1600, &choice)))
        return status;
    size_t lane = 0;
    while (lane < count) {
        const struct kernel *kernel = gemel_pick(choice, GEMEL_PRIMITIVE_KECCAK1600, count - lane);
        ctx->kernels[lane] = (uint8_t)(kernel - gemel_kernels);
        lane += kernel->lanes;
    }
    memset(ctx->states, 0, lane * STATE_BYTES);
    ctx->params = *params;
    ctx->phase = SPONGES_ABSORBING;
    ctx->count = (uint8_t)count;
    ctx->position = 0;
    return GEMEL_OK;
}

static gemel_status check(const gemel_sponge_many_ctx *ctx, const void *buffers, size_t length) {
    if (!ctx || missing(buffers, length))
        return GEMEL_ERROR_NULL;
    return ctx->phase == SPONGES_ABSORBING || ctx->phase == SPONGES_SQUEEZING ? GEMEL_OK
                                                                              : GEMEL_ERROR_CONTEXT;
}

/* Both return the position in the block at which they stop. */
static size_t absorb(const struct lanes *lanes, const gemel_sponge_params *p, size_t position,
                     const void *const data[], size_t length) {
    for (size_t done = 0, n; done < length; done += n) {
        if (!position && length - done >= p->rate) {
            size_t blocks = (length - done) / p->rate;
            absorb_words(lanes, p->rounds, data, done, blocks, p->rate / 8);
            n = blocks * p->rate;
            continue;
        }
        n = smaller(length - done, p->rate - position);
        xor_inputs(lanes, position, data, done, n);
        if ((position += n) == p->rate) {
            permute(lanes, p->rounds);
            position = 0;
        }
    }
    return position;
}

static size_t squeeze(const struct lanes *lanes, const gemel_sponge_params *p, size_t position,
                      void *const outputs[], size_t first, size_t length) {
    for (size_t done = 0, n; done < length; done += n, position += n) {
        if (position == p->rate) {
            permute(lanes, p->rounds);
            position = 0;
        }
        n = smaller(length - done, p->rate - position);
        for (size_t k = 0; k < lanes->used; k++)
            copy_output(lanes, k, position, (uint8_t *)outputs[first + k] + done, n);
    }
    return position;
}

gemel_status gemel_sponge_many_update(gemel_sponge_many_ctx *ctx, const void *const data[],
                                      size_t length) {
    gemel_status status = check(ctx, data, length);
    if (status)
        return status;
    if (ctx->phase == SPONGES_SQUEEZING)
        return GEMEL_ERROR_MESSAGE_ENDED;
    for (size_t i = 0; length && i < ctx->count; i++)
        if (!data[i])
            return GEMEL_ERROR_NULL;
    size_t position = ctx->position;
    for (size_t first = 0; length && first < ctx->count;) {
        struct lanes lanes = lanes_from(ctx, first);
        position = absorb(&lanes, &ctx->params, ctx->position, data + first, length);
        first += lanes.used;
    }
    ctx->position = (uint8_t)position;
    return GEMEL_OK;
}

static gemel_status squeeze_all(gemel_sponge_many_ctx *ctx, void *const outputs[], size_t length) {
    for (size_t i = 0; length && i < ctx->count; i++)
        if (!outputs[i])
            return GEMEL_ERROR_NULL;
    size_t position = ctx->position;
    for (size_t first = 0; first < ctx->count;) {
        struct lanes lanes = lanes_from(ctx, first);
        position = ctx->position;
        if (ctx->phase == SPONGES_ABSORBING) {
            end_block(&lanes, &ctx->params, position, NULL, 0, 0);
            position = 0;
        }
        position = squeeze(&lanes, &ctx->params, position, outputs, first, length);
        first += lanes.used;
    }
    ctx->phase = SPONGES_SQUEEZING;
    ctx->position = (uint8_t)position;
    return GEMEL_OK;
}

gemel_status gemel_sponge_many_squeeze(gemel_sponge_many_ctx *ctx, void *const outputs[],
                                       size_t length) {
    gemel_status status = check(ctx, outputs, length);
    if (status)
        return status;
    return ctx->params.digest_bits ? GEMEL_ERROR_PARAMETER : squeeze_all(ctx, outputs, length);
}

gemel_status gemel_sponge_many_final(gemel_sponge_many_ctx *ctx, void *const outputs[],
                                     size_t length) {
    gemel_status status = check(ctx, outputs, length);
    if (status)
        return status;
    if (!output_length_fits(&ctx->params, length))
        return GEMEL_ERROR_LENGTH;
    if ((status = squeeze_all(ctx, outputs, length)))
        return status;
    for (size_t i = 0; ctx->params.digest_bits % 8 && i < ctx->count; i++)
        trim_last_byte(outputs[i], length, ctx->params.digest_bits);
    gemel_wipe(ctx, sizeof *ctx);
    return GEMEL_OK;
}
