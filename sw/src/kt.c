/* KT128 and KT256. The trunk absorbs the first chunk, and then the chaining value of each later
 * one, which is a leaf. The chunks of an update go side by side; a leaf that an update cuts goes on
 * in a sponge of its own. */
#include "batch.h"
#include "sponge.h"
#include "sponge_lanes.h"

enum { CHUNK = GEMEL_KT_CHUNK_BYTES, MAX_VALUE_BYTES = 64 };
enum { SINGLE_NODE = 0x07, LEAF = 0x0b, FINAL_NODE = 0x06 };

/* A chaining value is as long as the capacity. */
static size_t value_bytes(const gemel_sponge_params *params) {
    return 200 - params->rate;
}

static gemel_status check(const gemel_kt_ctx *ctx, const void *buffer, size_t length) {
    if (!ctx || missing(buffer, length))
        return GEMEL_ERROR_NULL;
    /* Two contexts that shared a buffer would silently hash each other's bytes. */
    bool valid = (ctx->phase == KT_ABSORBING || ctx->phase == KT_ENDED) &&
                 (!ctx->capacity || ctx->borrower == (uintptr_t)ctx);
    return valid ? GEMEL_OK : GEMEL_ERROR_CONTEXT;
}

static gemel_status check_absorbing(const gemel_kt_ctx *ctx, const void *buffer, size_t length) {
    gemel_status status = check(ctx, buffer, length);
    return !status && ctx->phase == KT_ENDED ? GEMEL_ERROR_MESSAGE_ENDED : status;
}

/* Hashes as many of `count` leaves as one kernel takes, and returns that number. */
static size_t hash_leaves(backend_choice choice, const gemel_sponge_params *params,
                          const uint8_t *chunks, size_t count, uint8_t *values) {
    CACHE_ALIGNED uint8_t states[MAX_KECCAK_LANES * STATE_BYTES];
    struct lanes lanes = lanes_for(choice, count, states);
    const void *leaves[MAX_KECCAK_LANES];
    for (size_t k = 0; k < lanes.used; k++)
        leaves[k] = chunks + k * CHUNK;
    gemel_hash_in_lanes(&lanes, params, leaves, CHUNK, values, value_bytes(params));
    gemel_wipe(states, lanes.kernel->lanes * STATE_BYTES);
    return lanes.used;
}

/* The trunk learns that it has leaves only when the first of them begins. */
static void begin_leaves(gemel_kt_ctx *ctx) {
    static const uint8_t marker[8] = {0x03};
    gemel_sponge_absorb(&ctx->trunk, marker, sizeof marker);
}

static void end_leaf(gemel_kt_ctx *ctx) {
    uint8_t value[MAX_VALUE_BYTES];
    size_t size = value_bytes(&ctx->leaf.params);
    gemel_sponge_squeeze(&ctx->leaf, value, size);
    gemel_sponge_absorb(&ctx->trunk, value, size);
    gemel_sponge_restart(&ctx->leaf);
    gemel_wipe(value, size);
}

/* Takes as many chunks as one kernel does, from a chunk boundary, and returns their bytes. The
 * trunk's chunk, and the whole blocks of a last one that is cut short, go along with the leaves and
 * are then moved to their sponges. */
static size_t absorb_chunks(gemel_kt_ctx *ctx, const uint8_t *bytes, size_t length) {
    const gemel_sponge_params *p = &ctx->leaf.params;
    size_t blocks = CHUNK / p->rate, cut_blocks = length % CHUNK / p->rate, done = 0;
    CACHE_ALIGNED uint8_t states[MAX_KECCAK_LANES * STATE_BYTES];
    uint8_t values[MAX_KECCAK_LANES * MAX_VALUE_BYTES];
    struct lanes lanes =
        lanes_for((backend_choice)ctx->backend, length / CHUNK + (cut_blocks > 0), states);
    const void *chunks[MAX_KECCAK_LANES];
    for (size_t k = 0; k < lanes.used; k++)
        chunks[k] = bytes + k * CHUNK;

    if (lanes.used > length / CHUNK) {
        gemel_absorb_in_lanes(&lanes, p, chunks, 0, done = cut_blocks);
        gemel_get_lane(lanes.kernel, states, --lanes.used, ctx->leaf.state, 25);
    }
    gemel_absorb_in_lanes(&lanes, p, chunks, done, blocks);
    size_t first_leaf = ctx->length ? 0 : 1, taken = lanes.used * CHUNK + done * p->rate;
    if (first_leaf) {
        gemel_get_lane(lanes.kernel, states, 0, ctx->trunk.state, 25);
        gemel_sponge_absorb(&ctx->trunk, bytes + blocks * p->rate, CHUNK - blocks * p->rate);
        if (taken > CHUNK)
            begin_leaves(ctx);
    }
    if (lanes.used > first_leaf) {
        size_t size = value_bytes(p);
        gemel_finish_in_lanes(&lanes, p, chunks, blocks, CHUNK, values, size);
        gemel_sponge_absorb(&ctx->trunk, values + first_leaf * size,
                            (lanes.used - first_leaf) * size);
        gemel_wipe(values, lanes.used * size);
    }
    gemel_wipe(states, lanes.kernel->lanes * STATE_BYTES);
    return taken;
}

static void absorb(gemel_kt_ctx *ctx, const uint8_t *bytes, size_t length) {
    for (size_t taken; length; bytes += taken, length -= taken, ctx->length += taken) {
        size_t room = CHUNK - (size_t)(ctx->length % CHUNK);
        taken = smaller(length, room);
        if (ctx->length == CHUNK)
            begin_leaves(ctx);
        if (taken == CHUNK) {
            taken = absorb_chunks(ctx, bytes, length);
        } else if (ctx->length < CHUNK) {
            gemel_sponge_absorb(&ctx->trunk, bytes, taken);
        } else {
            gemel_sponge_absorb(&ctx->leaf, bytes, taken);
            if (taken == room)
                end_leaf(ctx);
        }
    }
}

static uint8_t *lent_buffer(const gemel_kt_ctx *ctx) {
    return (uint8_t *)(uintptr_t)ctx->buffer;
}

static void flush(gemel_kt_ctx *ctx) {
    absorb(ctx, lent_buffer(ctx), (size_t)ctx->pending);
    ctx->pending = 0;
}

static void give_back(gemel_kt_ctx *ctx) {
    flush(ctx);
    gemel_wipe(lent_buffer(ctx), (size_t)ctx->dirty);
    ctx->buffer = ctx->borrower = ctx->capacity = ctx->dirty = 0;
}

/* The buffer is full where it ends with a chunk. What would fill it at once is not copied. */
static void gather(gemel_kt_ctx *ctx, const uint8_t *bytes, size_t length) {
    for (size_t taken, capacity = (size_t)ctx->capacity; length; bytes += taken, length -= taken) {
        size_t room = capacity - (size_t)(ctx->length % CHUNK + ctx->pending);
        if (!ctx->pending && length >= room) {
            absorb(ctx, bytes, taken = length - (length - room) % capacity);
            continue;
        }
        memcpy(lent_buffer(ctx) + ctx->pending, bytes, taken = smaller(length, room));
        ctx->pending += taken;
        ctx->dirty = larger((size_t)ctx->dirty, (size_t)ctx->pending);
        if (taken == room)
            flush(ctx);
    }
}

/* RFC 9861's length_encode, which gives 0 no digits. Returns the bytes written. */
static size_t length_encode(uint8_t encoded[9], uint64_t number) {
    size_t digits = 0;
    for (uint64_t rest = number; rest; rest >>= 8)
        digits++;
    for (size_t i = digits; i; number >>= 8)
        encoded[--i] = (uint8_t)number;
    encoded[digits] = (uint8_t)digits;
    return digits + 1;
}

static void end_message(gemel_kt_ctx *ctx, const uint8_t *customization, size_t length) {
    uint8_t encoded[9];
    give_back(ctx);
    absorb(ctx, customization, length);
    absorb(ctx, encoded, length_encode(encoded, length));
    if (ctx->length > CHUNK) {
        if (ctx->length % CHUNK)
            end_leaf(ctx);
        uint64_t leaves = (ctx->length - 1) / CHUNK;
        gemel_sponge_absorb(&ctx->trunk, encoded, length_encode(encoded, leaves));
        gemel_sponge_absorb(&ctx->trunk, "\xff\xff", 2);
        ctx->trunk.params.suffix = FINAL_NODE;
    }
    ctx->phase = KT_ENDED;
}

gemel_status gemel_kt_init(gemel_kt_ctx *ctx, unsigned security_bits, const char *backend) {
    if (!ctx)
        return GEMEL_ERROR_NULL;
    backend_choice choice;
    gemel_status status = gemel_choose(backend, GEMEL_PRIMITIVE_KECCAK1600, &choice);
    if (status ||
        (status = gemel_turboshake_init(&ctx->trunk, security_bits, SINGLE_NODE, backend)))
        return status;
    ctx->leaf = ctx->trunk;
    ctx->leaf.params.suffix = LEAF;
    ctx->length = ctx->buffer = ctx->borrower = ctx->capacity = ctx->pending = ctx->dirty = 0;
    ctx->phase = KT_ABSORBING;
    ctx->backend = choice;
    return GEMEL_OK;
}

gemel_status gemel_kt_update(gemel_kt_ctx *ctx, const void *data, size_t length) {
    gemel_status status = check_absorbing(ctx, data, length);
    if (!status)
        (ctx->capacity ? gather : absorb)(ctx, data, length);
    return status;
}

gemel_status gemel_kt_lend(gemel_kt_ctx *ctx, void *buffer, size_t size) {
    gemel_status status = check_absorbing(ctx, buffer, size);
    if (status)
        return status;
    if (size && size < 2 * CHUNK)
        return GEMEL_ERROR_LENGTH;
    give_back(ctx);
    ctx->buffer = (uintptr_t)buffer;
    ctx->borrower = (uintptr_t)ctx;
    ctx->capacity = size - size % CHUNK;
    return GEMEL_OK;
}

gemel_status gemel_kt_customize(gemel_kt_ctx *ctx, const void *customization, size_t length) {
    gemel_status status = check_absorbing(ctx, customization, length);
    if (!status)
        end_message(ctx, customization, length);
    return status;
}

gemel_status gemel_kt_squeeze(gemel_kt_ctx *ctx, void *output, size_t length) {
    gemel_status status = check(ctx, output, length);
    if (status)
        return status;
    if (ctx->phase == KT_ABSORBING)
        end_message(ctx, NULL, 0);
    return gemel_sponge_squeeze(&ctx->trunk, output, length);
}

gemel_status gemel_kt_final(gemel_kt_ctx *ctx, void *output, size_t length) {
    gemel_status status = gemel_kt_squeeze(ctx, output, length);
    if (!status)
        gemel_wipe(ctx, sizeof *ctx);
    return status;
}

gemel_status gemel_kt(unsigned security_bits, const void *customization,
                      size_t customization_length, const void *data, size_t length, void *output,
                      size_t output_length, const char *backend) {
#ifndef GEMEL_SMALL
    /* The context takes all but a single node with no customization, and reports the errors. */
    gemel_sponge_params params;
    uint8_t kernel;
    if (length < CHUNK && !customization_length && !missing(data, length) &&
        !missing(output, output_length) &&
        !gemel_turboshake_params(&params, security_bits, SINGLE_NODE) &&
        !gemel_choose_single(backend, GEMEL_PRIMITIVE_KECCAK1600, &kernel)) {
        gemel_sponge_at_once(kernel, &params, data, length, true, output, output_length);
        return GEMEL_OK;
    }
#endif
    gemel_kt_ctx ctx;
    gemel_status status = gemel_kt_init(&ctx, security_bits, backend);
    if (!status)
        status = gemel_kt_update(&ctx, data, length);
    if (!status)
        status = gemel_kt_customize(&ctx, customization, customization_length);
    if (!status)
        status = gemel_kt_squeeze(&ctx, output, output_length);
    gemel_wipe(&ctx, sizeof ctx);
    return status;
}

gemel_status gemel_kt_leaves(unsigned security_bits, const void *chunks, size_t count, void *values,
                             const char *backend) {
    if (missing(chunks, count) || missing(values, count))
        return GEMEL_ERROR_NULL;
    if (count > SIZE_MAX / CHUNK)
        return GEMEL_ERROR_LENGTH;
    gemel_sponge_params params;
    backend_choice choice;
    gemel_status status = gemel_turboshake_params(&params, security_bits, LEAF);
    if (status || (status = gemel_choose(backend, GEMEL_PRIMITIVE_KECCAK1600, &choice)))
        return status;
    for (size_t i = 0; i < count;)
        i += hash_leaves(choice, &params, (const uint8_t *)chunks + i * CHUNK, count - i,
                         (uint8_t *)values + i * value_bytes(&params));
    return GEMEL_OK;
}

gemel_status gemel_kt_update_leaves(gemel_kt_ctx *ctx, const void *values, size_t count) {
    gemel_status status = check_absorbing(ctx, values, count);
    if (status)
        return status;
    uint64_t length = ctx->length + ctx->pending;
    if (!length || length % CHUNK || count > SIZE_MAX / MAX_VALUE_BYTES)
        return GEMEL_ERROR_LENGTH;
    flush(ctx);
    if (count && ctx->length == CHUNK)
        begin_leaves(ctx);
    gemel_sponge_absorb(&ctx->trunk, values, count * value_bytes(&ctx->leaf.params));
    ctx->length += (uint64_t)count * CHUNK;
    return GEMEL_OK;
}
