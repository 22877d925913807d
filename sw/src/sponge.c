/* Keccak-p with any round count, and the sponge on it. */
#include "sponge.h"

#include "../ref/ref.h"
#include "pieces.h"
#include "scrub.h"
#include "sponge_lanes.h"

static void last_rounds(uint8_t kernel, uint8_t *state, unsigned rounds) {
    keccak_entry (&gemel_kernels[kernel])(state, &(const uint8_t *){state}, 1, 0, rounds);
}

static void keccak_p(uint8_t kernel, uint8_t *state, unsigned width_bits, unsigned rounds) {
    unsigned w = width_bits / 25, full = keccak_rounds(w);
    /* Kernels have no constants for the rounds before Keccak-f's first. Rounds differ in nothing
     * else, so each of those is the last round with its constant exchanged. */
    for (; rounds > full; rounds--) {
        last_rounds(kernel, state, 1);
        uint64_t exchange = gemel_ref_keccak_constant(w, (int)full - 1) ^
                            gemel_ref_keccak_constant(w, (int)full - (int)rounds);
        store_le(state, load_le(state, w / 8) ^ exchange, w / 8);
    }
    if (rounds)
        last_rounds(kernel, state, rounds);
}

gemel_status gemel_keccak_p(void *state, size_t state_length, unsigned rounds,
                            const char *backend) {
    if (!state)
        return GEMEL_ERROR_NULL;
    if (state_length > 200 || !keccak_width_valid(8 * (unsigned)state_length))
        return GEMEL_ERROR_LENGTH;
    if (rounds > GEMEL_KECCAK_MAX_ROUNDS)
        return GEMEL_ERROR_PARAMETER;
    unsigned width_bits = 8 * (unsigned)state_length;
    uint8_t kernel;
    gemel_status status = gemel_choose_single(backend, keccak_primitive(width_bits), &kernel);
    if (!status)
        keccak_p(kernel, state, width_bits, rounds);
    return status;
}

gemel_status gemel_sponge_check_params(const gemel_sponge_params *p) {
    if (!p)
        return GEMEL_ERROR_NULL;
    bool valid = keccak_width_valid(p->width_bits) && p->rate >= 1 && p->rate < p->width_bits / 8 &&
                 p->rounds >= 1 && p->rounds <= GEMEL_KECCAK_MAX_ROUNDS && p->suffix >= 1 &&
                 p->suffix <= 0xff;
    return valid ? GEMEL_OK : GEMEL_ERROR_PARAMETER;
}

static gemel_status check(const gemel_sponge_ctx *ctx) {
    if (!ctx)
        return GEMEL_ERROR_NULL;
    return ctx->phase == SPONGE_ABSORBING || ctx->phase == SPONGE_SQUEEZING ? GEMEL_OK
                                                                            : GEMEL_ERROR_CONTEXT;
}

static void next_block(gemel_sponge_ctx *ctx) {
    keccak_p(ctx->kernel, ctx->state, ctx->params.width_bits, ctx->params.rounds);
    ctx->position = 0;
}

static void move_on(gemel_sponge_ctx *ctx, size_t bytes) {
    ctx->position = (uint8_t)(ctx->position + bytes);
    if (ctx->position == ctx->params.rate)
        next_block(ctx);
}

void gemel_sponge_restart(gemel_sponge_ctx *ctx) {
    memset(ctx->state, 0, sizeof ctx->state);
    ctx->phase = SPONGE_ABSORBING;
    ctx->position = ctx->partial_bits = 0;
}

gemel_status gemel_sponge_init(gemel_sponge_ctx *ctx, const gemel_sponge_params *params,
                               const char *backend) {
    gemel_status status = ctx ? gemel_sponge_check_params(params) : GEMEL_ERROR_NULL;
    if (status ||
        (status = gemel_choose_single(backend, keccak_primitive(params->width_bits), &ctx->kernel)))
        return status;
    ctx->params = *params;
    ctx->family = GEMEL_STATE_SPONGE;
    gemel_sponge_restart(ctx);
    return GEMEL_OK;
}

NOT_INLINED void gemel_sponge_absorb(gemel_sponge_ctx *ctx, const void *data, size_t length) {
    const gemel_sponge_params *p = &ctx->params;
    const uint8_t *bytes = data;
    for (size_t taken; length; bytes += taken, length -= taken) {
        if (!ctx->position && length >= p->rate && kernel_can_absorb(p)) {
            size_t count = length / p->rate;
            keccak_entry (&gemel_kernels[ctx->kernel])(ctx->state, &bytes, count,
                                                       p->rate / (p->width_bits / 200), p->rounds);
            taken = count * p->rate;
            continue;
        }
        taken = smaller(length, p->rate - ctx->position);
        xor_bytes(ctx->state + ctx->position, ctx->state + ctx->position, bytes, taken);
        move_on(ctx, taken);
    }
}

/* KMAC shares the sponge's public calls, so each of them ends with this. */
ALWAYS_INLINE gemel_status scrubbed(uint8_t family, uint8_t kernel) {
    if (family == GEMEL_STATE_KMAC)
        scrub(gemel_kernels[kernel].stack);
    return GEMEL_OK;
}

static gemel_status check_absorbing(const gemel_sponge_ctx *ctx, const void *data, size_t length) {
    gemel_status status = missing(data, length) ? GEMEL_ERROR_NULL : check(ctx);
    bool ended = !status && (ctx->phase == SPONGE_SQUEEZING || ctx->partial_bits);
    return ended ? GEMEL_ERROR_MESSAGE_ENDED : status;
}

gemel_status gemel_sponge_update(gemel_sponge_ctx *ctx, const void *data, size_t length) {
    gemel_status status = check_absorbing(ctx, data, length);
    if (status)
        return status;
#ifndef GEMEL_SMALL
    /* One byte at a time is common, and needs no saved register. KMAC must scrub them anyway. */
    if (length == 1 && ctx->position + 1u < ctx->params.rate && ctx->family != GEMEL_STATE_KMAC) {
        size_t position = ctx->position;
        ctx->state[position] ^= *(const uint8_t *)data;
        ctx->position = (uint8_t)(position + 1);
        return GEMEL_OK;
    }
#endif
    gemel_sponge_absorb(ctx, data, length);
    return scrubbed(ctx->family, ctx->kernel);
}

NOT_INLINED void gemel_sponge_append_bits(gemel_sponge_ctx *ctx, unsigned value, unsigned bits) {
    unsigned shifted = (value & ((1u << bits) - 1)) << ctx->partial_bits;
    bits += ctx->partial_bits;
    ctx->partial_bits = bits % 8;
    ctx->state[ctx->position] ^= (uint8_t)shifted;
    if (bits >= 8) {
        move_on(ctx, 1);
        ctx->state[ctx->position] ^= (uint8_t)(shifted >> 8);
    }
}

void gemel_sponge_fill_block(gemel_sponge_ctx *ctx) {
    if (ctx->position || ctx->partial_bits)
        next_block(ctx);
    ctx->partial_bits = 0;
}

void gemel_sponge_append_number(gemel_sponge_ctx *ctx, uint64_t number, enum count_side side) {
    uint8_t bytes[8];
    unsigned first = 0;
    store_be64(bytes, number);
    while (first < 7 && !bytes[first])
        first++;
    if (side == COUNT_ON_LEFT)
        gemel_sponge_append_bits(ctx, 8 - first, 8);
    for (unsigned i = first; i < 8; i++)
        gemel_sponge_append_bits(ctx, bytes[i], 8);
    if (side == COUNT_ON_RIGHT)
        gemel_sponge_append_bits(ctx, 8 - first, 8);
}

gemel_status gemel_sponge_update_bits(gemel_sponge_ctx *ctx, const void *data, size_t bits) {
    gemel_status status = check_absorbing(ctx, data, bits);
    if (status)
        return status;
    gemel_sponge_absorb(ctx, data, bits / 8);
    if (bits % 8)
        gemel_sponge_append_bits(ctx, ((const uint8_t *)data)[bits / 8], bits % 8);
    return scrubbed(ctx->family, ctx->kernel);
}

static void end_message(gemel_sponge_ctx *ctx) {
    if (ctx->family == GEMEL_STATE_KMAC)
        gemel_sponge_append_number(ctx, ctx->params.digest_bits, COUNT_ON_RIGHT);
    unsigned suffix_bits = 1;
    while (ctx->params.suffix >> suffix_bits)
        suffix_bits++;
    gemel_sponge_append_bits(ctx, ctx->params.suffix, suffix_bits);
    ctx->state[ctx->params.rate - 1] ^= 0x80;
    next_block(ctx);
    ctx->phase = SPONGE_SQUEEZING;
}

NEVER_INLINE void squeeze(gemel_sponge_ctx *ctx, uint8_t *output, size_t length) {
    if (ctx->phase == SPONGE_ABSORBING)
        end_message(ctx);
    for (size_t taken; length; output += taken, length -= taken) {
        if (ctx->position == ctx->params.rate)
            next_block(ctx);
        taken = smaller(length, ctx->params.rate - ctx->position);
        memcpy(output, ctx->state + ctx->position, taken);
        ctx->position = (uint8_t)(ctx->position + taken);
    }
}

gemel_status gemel_sponge_squeeze(gemel_sponge_ctx *ctx, void *output, size_t length) {
    gemel_status status = missing(output, length) ? GEMEL_ERROR_NULL : check(ctx);
    if (status)
        return status;
    if (ctx->params.digest_bits)
        return GEMEL_ERROR_PARAMETER;
    squeeze(ctx, output, length);
    return scrubbed(ctx->family, ctx->kernel);
}

gemel_status gemel_sponge_final(gemel_sponge_ctx *ctx, void *output, size_t length) {
    gemel_status status = missing(output, length) ? GEMEL_ERROR_NULL : check(ctx);
    if (status)
        return status;
    if (!output_length_fits(&ctx->params, length))
        return GEMEL_ERROR_LENGTH;
    uint8_t family = ctx->family, kernel = ctx->kernel;
    squeeze(ctx, output, length);
    trim_last_byte(output, length, ctx->params.digest_bits);
    gemel_wipe(ctx, sizeof *ctx);
    return scrubbed(family, kernel);
}

gemel_status gemel_sponge_complete(gemel_status status, gemel_sponge_ctx *ctx, const void *data,
                                   size_t length, void *output, size_t output_length) {
    if (status || missing(data, length))
        return status ? status : GEMEL_ERROR_NULL;
    gemel_sponge_absorb(ctx, data, length);
    status = gemel_sponge_final(ctx, output, output_length);
    if (status)
        gemel_wipe(ctx, sizeof *ctx);
    return status;
}

#ifndef GEMEL_SMALL
static void xor_word(uint8_t *state, size_t i, uint64_t value) {
    store_le(state + 8 * i, load_le(state + 8 * i, 8) ^ value, 8);
}

/* Short messages notice a context's bookkeeping, so the one-shot call does without. The kernel
 * absorbs the last block's whole words too, and the rest is stored as words, because its loads
 * would have to wait for single bytes to reach the cache. */
void gemel_sponge_at_once(uint8_t kernel, const gemel_sponge_params *p, const uint8_t *data,
                          size_t length, bool zero_follows, uint8_t *output, size_t output_length) {
    keccak_kernel *run = keccak_entry(&gemel_kernels[kernel]);
    CACHE_ALIGNED uint8_t state[7 * PIECE];
    wipe_pieces(state, sizeof state);
    size_t rate = p->rate, blocks = length < rate ? 0 : length / rate;
    size_t rest = length - blocks * rate, stray = rest % 8, end = rest + zero_follows;
    if (blocks)
        run(state, &data, blocks, p->rate / 8, p->rounds);
    const uint8_t *last = rest ? data + (length - rest) : state;
    unsigned words = (unsigned)rest / 8;
    if (stray)
        xor_word(state, words, load_le(last + 8 * words, stray));
    if (end == rate) {
        run(state, &last, 1, words, p->rounds);
        end = words = 0;
    }
    xor_word(state, end / 8, (uint64_t)p->suffix << end % 8 * 8);
    xor_word(state, rate / 8 - 1, UINT64_C(1) << 63);
    run(state, &last, 1, words, p->rounds);
    for (size_t done = 0; done < output_length; done += rate) {
        if (done)
            last_rounds(kernel, state, p->rounds);
        memcpy(output + done, state, smaller(output_length - done, rate));
    }
    trim_last_byte(output, output_length, p->digest_bits);
    wipe_pieces(state, sizeof state);
}
#endif

gemel_status gemel_sponge(const gemel_sponge_params *params, const void *data, size_t length,
                          void *output, size_t output_length, const char *backend) {
#ifndef GEMEL_SMALL
    /* The context takes the unusual sponges, and reports the errors. */
    uint8_t kernel;
    if (!gemel_sponge_check_params(params) && fits_lanes(params) && params->suffix < 0x80 &&
        !missing(data, length) && !missing(output, output_length) &&
        output_length_fits(params, output_length) &&
        !gemel_choose_single(backend, GEMEL_PRIMITIVE_KECCAK1600, &kernel)) {
        gemel_sponge_at_once(kernel, params, data, length, false, output, output_length);
        return GEMEL_OK;
    }
#endif
    gemel_sponge_ctx ctx;
    return gemel_sponge_complete(gemel_sponge_init(&ctx, params, backend), &ctx, data, length,
                                 output, output_length);
}

gemel_status gemel_sponge_export(const gemel_sponge_ctx *ctx, void *saved, size_t capacity,
                                 size_t *length) {
    gemel_status status = check(ctx);
    if (status)
        return status;
    if (ctx->phase == SPONGE_SQUEEZING)
        return GEMEL_ERROR_MESSAGE_ENDED;
    if (ctx->position || ctx->partial_bits)
        return GEMEL_ERROR_BLOCK_BOUNDARY;
    struct saved_header header = {.family = ctx->family,
                                  .word_bytes = (uint8_t)(ctx->params.width_bits / 200),
                                  .suffix = (uint8_t)ctx->params.suffix,
                                  .block_bytes = ctx->params.rate,
                                  .rounds = ctx->params.rounds,
                                  .digest_bits = ctx->params.digest_bits};
    status = gemel_save_state(&header, ctx->state, saved, capacity, length);
    return status ? status : scrubbed(ctx->family, ctx->kernel);
}

static bool is_kmac(const gemel_sponge_params *p) {
    return p->width_bits == 1600 && (p->rate == 168 || p->rate == 136) && p->rounds == 24 &&
           p->suffix == 0x04;
}

gemel_status gemel_sponge_import(gemel_sponge_ctx *ctx, const void *saved, size_t length,
                                 const char *backend) {
    struct saved_header header;
    gemel_status status = gemel_read_saved_header(&header, saved, length);
    if (status)
        return status;
    gemel_sponge_params params = {200u * header.word_bytes, header.block_bytes, header.rounds,
                                  header.suffix, header.digest_bits};
    bool known = header.family == GEMEL_STATE_SPONGE ||
                 (header.family == GEMEL_STATE_KMAC && is_kmac(&params));
    if (!known || gemel_sponge_check_params(&params))
        return GEMEL_ERROR_FORMAT;
    status = gemel_sponge_init(ctx, &params, backend);
    if (status)
        return status;
    ctx->family = header.family;
    memcpy(ctx->state, (const uint8_t *)saved + GEMEL_STATE_HEADER_BYTES, params.width_bits / 8);
    return scrubbed(ctx->family, ctx->kernel);
}

gemel_status gemel_sponge_get_params(const gemel_sponge_ctx *ctx, gemel_sponge_params *params) {
    gemel_status status = params ? check(ctx) : GEMEL_ERROR_NULL;
    if (!status)
        *params = ctx->params;
    return status;
}
