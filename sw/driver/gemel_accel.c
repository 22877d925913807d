/* The DATA registers hold the bus while a core is busy, for a time that the hardware bounds, so
 * data moves without polling. A word that is dropped sets STATUS.ERROR, which every job checks.
 *
 * All that a job by DMA runs comes first, so that it fits a 4 KiB direct-mapped cache. */
#include "gemel_accel.h"

#define REGISTER(accel, name) ((accel)->registers[GEMEL_ACCEL_##name##_OFFSET / 4])
#define FIELD(value, name) (((value) & GEMEL_ACCEL_##name##_MASK) >> GEMEL_ACCEL_##name##_SHIFT)

#ifdef __GNUC__
#define OUT_OF_LINE __attribute__((noinline)) static
#else
#define OUT_OF_LINE static
#endif

enum { IDLE, HASHING, RUNNING, STREAMING, ABSORBING, SQUEEZING };
enum { DEFAULT_MAX_POLLS = 100000, HIGHT_BLOCK_BYTES = 8 };
enum { CORE_KMAC = GEMEL_ACCEL_CAPABILITIES_KMAC_SHIFT, KMAC_MODES = 0x3f, CSHAKE_MODES = 2 };
enum {
    KEY_FLAGS = GEMEL_ACCEL_CONFIG_KEY_MASK,
    MAC_FLAGS = KEY_FLAGS | GEMEL_ACCEL_CONFIG_HMAC_MASK | GEMEL_ACCEL_CONFIG_VERIFY_MASK,
    STATE_FLAGS = GEMEL_ACCEL_SAVE | GEMEL_ACCEL_RESTORE
};

static bool is_subsystem(const gemel_accel *accel) {
    return FIELD(accel->capabilities, CAPABILITIES_SUBSYSTEM);
}

static uint32_t load_word(const uint8_t *bytes) {
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    /* On a CPU without unaligned loads, gathering the bytes would take most of a job's time. */
    if ((uintptr_t)bytes % 4 == 0) {
        uint32_t word;
        __builtin_memcpy(&word, __builtin_assume_aligned(bytes, 4), 4);
        return word;
    }
#endif
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void read_output(gemel_accel *accel, uint8_t *output, size_t length) {
    volatile uint32_t *const port = &REGISTER(accel, DATA_OUT);
    for (; length >= 4; length -= 4) {
        const uint32_t word = *port;
        for (unsigned byte = 0; byte < 4; byte++)
            *output++ = (uint8_t)(word >> 8 * byte);
    }
    for (uint32_t word = length ? *port : 0; length; length--, word >>= 8)
        *output++ = (uint8_t)word;
}

static void write_input(gemel_accel *accel, const uint8_t *input, size_t length) {
    volatile uint32_t *const port = &REGISTER(accel, DATA_IN);
    while (length) {
        if (accel->held_bytes == 0) {
            /* The same loop twice, so that the first need not test each word's alignment. */
            for (; length >= 4 && (uintptr_t)input % 4 == 0; input += 4, length -= 4)
                *port = load_word(input);
            for (; length >= 4; input += 4, length -= 4)
                *port = load_word(input);
        }
        for (; length && accel->held_bytes < 4; length--)
            accel->held |= (uint32_t)*input++ << 8 * accel->held_bytes++;
        if (accel->held_bytes == 4) {
            *port = accel->held;
            accel->held = accel->held_bytes = 0;
        }
    }
}

static void end_input(gemel_accel *accel, uint8_t last, unsigned bits) {
    REGISTER(accel, LAST_BITS) = 8 * accel->held_bytes + bits;
    REGISTER(accel, DATA_LAST) = accel->held | (uint32_t)last << 8 * accel->held_bytes;
    accel->held = accel->held_bytes = 0;
}

/* Whether a beat has moved on the streams since this was last asked. */
static bool has_progressed(gemel_accel *accel) {
    const uint32_t moved = REGISTER(accel, PROGRESS);
    if (moved)
        REGISTER(accel, PROGRESS) = moved;
    return moved;
}

/* Waits for any of those bits of STATUS, or for the end of the job. */
static gemel_accel_status await(gemel_accel *accel, uint32_t status_mask) {
    do {
        for (uint32_t poll = 0; poll < accel->max_polls; poll++) {
            const uint32_t status = REGISTER(accel, STATUS);
            if ((status & status_mask) || !FIELD(status, STATUS_BUSY))
                return FIELD(status, STATUS_ERROR) ? GEMEL_ACCEL_ERROR_FAILED : GEMEL_ACCEL_OK;
        }
    } while (has_progressed(accel));
    return GEMEL_ACCEL_ERROR_TIMEOUT;
}

static gemel_accel_status await_engine(const gemel_accel *accel) {
    for (uint32_t poll = 0; poll < accel->max_polls; poll++) {
        if (!accel->dma->is_busy(accel->dma->context))
            return GEMEL_ACCEL_OK;
    }
    return GEMEL_ACCEL_ERROR_TIMEOUT;
}

static void wipe(void *memory, size_t length) {
    for (volatile uint8_t *byte = memory; length; length--)
        *byte++ = 0;
}

static void forget_job(gemel_accel *accel) {
    REGISTER(accel, STATUS) = GEMEL_ACCEL_STATUS_DONE_MASK | GEMEL_ACCEL_STATUS_ERROR_MASK;
    accel->phase = IDLE;
    accel->held = accel->held_bytes = 0;
}

/* Of a job that has ended well. */
static gemel_accel_status verdict(gemel_accel *accel) {
    if (FIELD(accel->job, CONFIG_VERIFY) && !FIELD(REGISTER(accel, STATUS), STATUS_MATCH))
        return GEMEL_ACCEL_ERROR_MISMATCH;
    return GEMEL_ACCEL_OK;
}

OUT_OF_LINE gemel_accel_status conclude(gemel_accel *accel, gemel_accel_status status, void *output,
                                        size_t length) {
    if (status == GEMEL_ACCEL_OK)
        status = await(accel, 0);
    if (status != GEMEL_ACCEL_OK) {
        gemel_accel_abort(accel);
        wipe(output, length);
    }
    forget_job(accel);
    return status == GEMEL_ACCEL_OK ? verdict(accel) : status;
}

/* Hands a transfer's output back to the CPU. */
static void end_transfer(gemel_accel *accel) {
    const gemel_accel_dma *const dma = accel->dma;
    if (dma->barrier)
        dma->barrier(dma->context);
    if (dma->invalidate)
        dma->invalidate(dma->context, accel->dma_output, accel->output_length);
    accel->is_transferring = false;
}

static bool is_supported(uint32_t capabilities, uint32_t job) {
    const uint32_t core = FIELD(job, CONFIG_CORE), mode = FIELD(job, CONFIG_MODE);
    const uint32_t modes =
        core == GEMEL_ACCEL_CORE_SHA3    ? FIELD(capabilities, CAPABILITIES_SHA3_MODES)
        : core == GEMEL_ACCEL_CORE_HIGHT ? FIELD(capabilities, CAPABILITIES_HIGHT_MODES)
        : core == CORE_KMAC              ? KMAC_MODES
                                         : 1;
    if ((job & MAC_FLAGS) &&
        !(FIELD(job, CONFIG_HMAC) ? FIELD(capabilities, CAPABILITIES_HMAC)
                                  : FIELD(capabilities, CAPABILITIES_SUBSYSTEM)))
        return false;
    if ((job & STATE_FLAGS) && !FIELD(capabilities, CAPABILITIES_SAVE_STATE))
        return false;
    if ((job & GEMEL_ACCEL_STREAM) && !FIELD(capabilities, CAPABILITIES_STREAMS))
        return false;
    return core <= CORE_KMAC && (capabilities >> core & modes >> mode & 1);
}

static gemel_accel_status can_start(gemel_accel *accel, uint32_t job, uint32_t allowed_flags) {
    const uint32_t algorithm = GEMEL_ACCEL_CONFIG_CORE_MASK | GEMEL_ACCEL_CONFIG_MODE_MASK;
    if (!accel || !accel->registers || (job & ~(algorithm | allowed_flags)) ||
        (job & KEY_FLAGS) == KEY_FLAGS)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (!is_supported(accel->capabilities, job))
        return GEMEL_ACCEL_ERROR_UNSUPPORTED;
    if (accel->phase != IDLE || accel->is_transferring ||
        FIELD(REGISTER(accel, STATUS), STATUS_BUSY))
        return GEMEL_ACCEL_ERROR_ORDER;
    return GEMEL_ACCEL_OK;
}

/* A key may refuse the job, and a masked core may wait for entropy for longer than a DATA register
 * would hold the bus. */
OUT_OF_LINE gemel_accel_status await_start(gemel_accel *accel) {
    const gemel_accel_status status =
        await(accel, accel->phase == STREAMING ? GEMEL_ACCEL_STATUS_BUSY_MASK
                                               : GEMEL_ACCEL_STATUS_IN_READY_MASK);
    if (status == GEMEL_ACCEL_OK)
        return status;
    return conclude(accel, status == GEMEL_ACCEL_ERROR_FAILED ? GEMEL_ACCEL_ERROR_DENIED : status,
                    NULL, 0);
}

static gemel_accel_status start(gemel_accel *accel, uint32_t job, uint32_t phase) {
    REGISTER(accel, CONFIG) = job;
    REGISTER(accel, COMMAND) = GEMEL_ACCEL_COMMAND_START_MASK;
    accel->job = job;
    accel->phase = job & GEMEL_ACCEL_STREAM ? STREAMING : phase;
    const bool may_wait = (job & KEY_FLAGS) || FIELD(accel->capabilities, CAPABILITIES_MASKED);
    return may_wait ? await_start(accel) : GEMEL_ACCEL_OK;
}

void gemel_accel_abort(gemel_accel *accel) {
    REGISTER(accel, COMMAND) = GEMEL_ACCEL_COMMAND_ABORT_MASK;
    accel->phase = IDLE;
    accel->held = accel->held_bytes = 0;
}

gemel_accel_status gemel_accel_wait(gemel_accel *accel) {
    if (!accel)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (!accel->is_transferring)
        return conclude(accel, GEMEL_ACCEL_OK, NULL, 0);
    gemel_accel_status status = await(accel, 0);
    if (status == GEMEL_ACCEL_OK && accel->dma->is_busy)
        status = await_engine(accel);
    if (status != GEMEL_ACCEL_OK) {
        gemel_accel_reset(accel);
        return status;
    }
    end_transfer(accel);
    forget_job(accel);
    return verdict(accel);
}

static bool start_own_engine(gemel_accel *accel, const void *input, size_t length, void *output) {
    if ((uint32_t)length != length)
        return false;
    gemel_accel_give_piece(accel->registers, GEMEL_ACCEL_SOURCE_LAST_OFFSET, (uintptr_t)input,
                           (uint32_t)length);
    if (accel->output_length)
        gemel_accel_give_piece(accel->registers, GEMEL_ACCEL_TARGET_BYTES_OFFSET, (uintptr_t)output,
                               (uint32_t)accel->output_length);
    return true;
}

gemel_accel_status gemel_accel_transfer(gemel_accel *accel, const void *input, size_t length,
                                        void *output) {
    if (!accel || !accel->dma || (!input && length))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (accel->phase != STREAMING || accel->is_transferring)
        return GEMEL_ACCEL_ERROR_ORDER;
    const bool is_cipher = FIELD(accel->job, CONFIG_CORE) == GEMEL_ACCEL_CORE_HIGHT;
    const size_t output_length = is_cipher ? length : accel->output_length;
    if (!output && output_length)
        return GEMEL_ACCEL_ERROR_ARGUMENT;

    const gemel_accel_dma *const dma = accel->dma;
    if (dma->clean) {
        dma->clean(dma->context, input, length);
        /* A dirty line of the output could otherwise be evicted over what the engine writes. */
        dma->clean(dma->context, output, output_length);
    }
    /* Noted first, because a short job's interrupt may come before the engine's hook returns. */
    accel->is_transferring = true;
    accel->dma_output = output;
    accel->output_length = output_length;
    if (dma->barrier)
        dma->barrier(dma->context);
    if (dma->start ? dma->start(dma->context, input, length, output, output_length)
                   : start_own_engine(accel, input, length, output))
        return GEMEL_ACCEL_OK;
    accel->is_transferring = false;
    gemel_accel_reset(accel);
    return GEMEL_ACCEL_ERROR_UNSUPPORTED;
}

static bool lacks_engine(const gemel_accel *accel, uint32_t job) {
    return (job & GEMEL_ACCEL_STREAM) && !(accel && accel->dma);
}

static gemel_accel_status transfer_and_wait(gemel_accel *accel, const void *input, size_t length,
                                            void *output) {
    const gemel_accel_status status = gemel_accel_transfer(accel, input, length, output);
    return status == GEMEL_ACCEL_OK ? gemel_accel_wait(accel) : status;
}

static size_t state_length(uint32_t job) {
    const uint32_t core = FIELD(job, CONFIG_CORE);
    return core == GEMEL_ACCEL_CORE_LSH256 ? 64 : core == GEMEL_ACCEL_CORE_LSH512 ? 128 : 200;
}

static bool is_digest_length(uint32_t job, size_t length) {
    const uint32_t core = FIELD(job, CONFIG_CORE);
    if (core == GEMEL_ACCEL_CORE_HIGHT)
        return false;
    if (core == CORE_KMAC)
        return FIELD(job, CONFIG_VERIFY) ? length >= 16 && length <= 64
                                         : length >= 1 && length <= UINT32_MAX / 8;
    if (core != GEMEL_ACCEL_CORE_SHA3)
        return length == 28 || length == 32 ||
               (core == GEMEL_ACCEL_CORE_LSH512 && (length == 48 || length == 64));
    switch (FIELD(job, CONFIG_MODE)) {
    case GEMEL_ACCEL_MODE_SHA3_224:
        return length == 28;
    case GEMEL_ACCEL_MODE_SHA3_384:
        return length == 48;
    case GEMEL_ACCEL_MODE_SHA3_512:
        return length == 64;
    case GEMEL_ACCEL_MODE_SHAKE128:
    case GEMEL_ACCEL_MODE_SHAKE256:
        return length >= 1 && length <= UINT32_MAX / 8;
    default:
        return length == 32;
    }
}

/* Whether it has a key just if it is a MAC, and only the flags that go with that. */
static bool has_fitting_flags(uint32_t job) {
    const uint32_t core = FIELD(job, CONFIG_CORE), mode = FIELD(job, CONFIG_MODE);
    const bool is_hmac = FIELD(job, CONFIG_HMAC), has_key = job & KEY_FLAGS;
    if (!is_hmac && core != CORE_KMAC)
        return !(job & MAC_FLAGS);
    if (job & STATE_FLAGS)
        return false;
    if (is_hmac)
        return has_key && core != CORE_KMAC && mode <= GEMEL_ACCEL_MODE_SHA3_512;
    return has_key == (mode >= CSHAKE_MODES) && (!FIELD(job, CONFIG_VERIFY) || mode / 2 == 1);
}

gemel_accel_status gemel_accel_hash_start(gemel_accel *accel, uint32_t job, size_t digest_length) {
    const gemel_accel_status status =
        can_start(accel, job, STATE_FLAGS | MAC_FLAGS | GEMEL_ACCEL_STREAM);
    if (status != GEMEL_ACCEL_OK)
        return status;
    if (!is_digest_length(job, digest_length) || !has_fitting_flags(job))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    REGISTER(accel, OUTPUT_BITS) = 8 * (uint32_t)digest_length;
    accel->output_length = job & GEMEL_ACCEL_SAVE      ? state_length(job)
                           : FIELD(job, CONFIG_VERIFY) ? 0
                                                       : digest_length;
    return start(accel, job, HASHING);
}

gemel_accel_status gemel_accel_hash(gemel_accel *accel, uint32_t job, const void *data,
                                    size_t length, void *digest, size_t digest_length) {
    if ((!data && length) || !digest || (job & GEMEL_ACCEL_SAVE) || lacks_engine(accel, job))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    const gemel_accel_status status = gemel_accel_hash_start(accel, job, digest_length);
    if (status != GEMEL_ACCEL_OK)
        return status;
    if (job & GEMEL_ACCEL_STREAM)
        return transfer_and_wait(accel, data, length, digest);
    write_input(accel, data, length);
    return gemel_accel_hash_final(accel, digest);
}

static gemel_accel_status start_cipher(gemel_accel *accel, uint32_t job, const uint8_t *key,
                                       const uint8_t *iv) {
    const bool is_ecb = FIELD(job, CONFIG_MODE) == GEMEL_ACCEL_MODE_ECB;
    if (FIELD(job, CONFIG_CORE) != GEMEL_ACCEL_CORE_HIGHT || !key == !(job & KEY_FLAGS) ||
        (!iv && !is_ecb))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    const gemel_accel_status status =
        can_start(accel, job, GEMEL_ACCEL_DECRYPT | GEMEL_ACCEL_STREAM | KEY_FLAGS);
    if (status != GEMEL_ACCEL_OK)
        return status;
    for (unsigned word = 0; key && word < GEMEL_ACCEL_KEY_WORDS; word++)
        (&REGISTER(accel, KEY))[word] = load_word(key + 4 * word);
    for (unsigned word = 0; iv && word < GEMEL_ACCEL_IV_WORDS; word++)
        (&REGISTER(accel, IV))[word] = load_word(iv + 4 * word);
    return start(accel, job, RUNNING);
}

gemel_accel_status gemel_accel_hight_start(gemel_accel *accel, uint32_t job, const void *key,
                                           const void *iv) {
    return job & GEMEL_ACCEL_STREAM ? start_cipher(accel, job, key, iv)
                                    : GEMEL_ACCEL_ERROR_ARGUMENT;
}

OUT_OF_LINE gemel_accel_status crypt_by_register(gemel_accel *accel, const uint8_t *input,
                                                 uint8_t *output, size_t length) {
    const size_t tail = length % HIGHT_BLOCK_BYTES;
    uint8_t *to = output;
    for (size_t blocks = length / HIGHT_BLOCK_BYTES; blocks; blocks--) {
        REGISTER(accel, DATA_IN) = load_word(input);
        REGISTER(accel, DATA_IN) = load_word(input + 4);
        read_output(accel, to, HIGHT_BLOCK_BYTES);
        input += HIGHT_BLOCK_BYTES;
        to += HIGHT_BLOCK_BYTES;
    }
    write_input(accel, input, tail);
    end_input(accel, 0, 0);
    read_output(accel, to, tail);
    return conclude(accel, GEMEL_ACCEL_OK, output, length);
}

gemel_accel_status gemel_accel_hight(gemel_accel *accel, uint32_t job, const void *key,
                                     const void *iv, const void *input, void *output,
                                     size_t length) {
    if ((length && (!input || !output)) || lacks_engine(accel, job) ||
        (length % HIGHT_BLOCK_BYTES && FIELD(job, CONFIG_MODE) != GEMEL_ACCEL_MODE_CTR))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    gemel_accel_status status = start_cipher(accel, job, key, iv);
    if (status != GEMEL_ACCEL_OK)
        return status;
    status = job & GEMEL_ACCEL_STREAM ? transfer_and_wait(accel, input, length, output)
                                      : crypt_by_register(accel, input, output, length);
    gemel_accel_abort(accel);
    return status;
}

/* A piece that is not the last. It has been read when this returns. */
static gemel_accel_status transfer_piece(gemel_accel *accel, const void *input, size_t length) {
    const gemel_accel_dma *const dma = accel->dma;
    if ((uint32_t)length != length)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (dma->clean)
        dma->clean(dma->context, input, length);
    if (dma->barrier)
        dma->barrier(dma->context);
    gemel_accel_give_piece(accel->registers, GEMEL_ACCEL_SOURCE_BYTES_OFFSET, (uintptr_t)input,
                           (uint32_t)length);
    const gemel_accel_status status = await(accel, GEMEL_ACCEL_STATUS_SOURCE_READY_MASK);
    if (status != GEMEL_ACCEL_OK)
        gemel_accel_reset(accel);
    return status;
}

static bool takes_pieces(const gemel_accel *accel) {
    return accel->phase == STREAMING && is_subsystem(accel) && !accel->is_transferring &&
           FIELD(accel->job, CONFIG_CORE) != GEMEL_ACCEL_CORE_HIGHT;
}

gemel_accel_status gemel_accel_hash_update(gemel_accel *accel, const void *data, size_t length) {
    if (!accel || (!data && length))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (takes_pieces(accel))
        return transfer_piece(accel, data, length);
    if (accel->phase != HASHING && accel->phase != ABSORBING)
        return GEMEL_ACCEL_ERROR_ORDER;
    write_input(accel, data, length);
    return GEMEL_ACCEL_OK;
}

gemel_accel_status gemel_accel_hash_final_bits(gemel_accel *accel, uint8_t last, unsigned bits,
                                               void *output) {
    if (!accel || !output || bits > 7)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (takes_pieces(accel))
        return bits ? GEMEL_ACCEL_ERROR_ARGUMENT : transfer_and_wait(accel, NULL, 0, output);
    if (accel->phase != HASHING)
        return GEMEL_ACCEL_ERROR_ORDER;
    end_input(accel, last, bits);
    const gemel_accel_status status = await(accel, GEMEL_ACCEL_STATUS_OUT_VALID_MASK);
    if (status == GEMEL_ACCEL_OK)
        read_output(accel, output, accel->output_length);
    return conclude(accel, status, output, accel->output_length);
}

gemel_accel_status gemel_accel_hash_final(gemel_accel *accel, void *output) {
    return gemel_accel_hash_final_bits(accel, 0, 0, output);
}

/* The core is asked for the longest output, of which it makes no more than is read. */
gemel_accel_status gemel_accel_shake_start(gemel_accel *accel, uint32_t job) {
    const uint32_t algorithm = job & ~(uint32_t)GEMEL_ACCEL_RESTORE;
    if (algorithm != GEMEL_ACCEL_SHAKE128 && algorithm != GEMEL_ACCEL_SHAKE256)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    const gemel_accel_status status =
        gemel_accel_hash_start(accel, job, GEMEL_ACCEL_SHAKE_MAX_BYTES);
    if (status == GEMEL_ACCEL_OK)
        accel->phase = ABSORBING;
    return status;
}

/* What is left of a word waits in `held` for the next call. */
static size_t read_held(gemel_accel *accel, uint8_t *output, size_t length) {
    size_t count = 0;
    for (; count < length && accel->held_bytes; accel->held_bytes--, accel->held >>= 8)
        output[count++] = (uint8_t)accel->held;
    return count;
}

gemel_accel_status gemel_accel_shake_squeeze(gemel_accel *accel, void *output, size_t length) {
    if (!accel || (!output && length))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (accel->phase != ABSORBING && accel->phase != SQUEEZING)
        return GEMEL_ACCEL_ERROR_ORDER;
    if (length > accel->output_length)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (accel->phase == ABSORBING)
        end_input(accel, 0, 0);
    accel->phase = SQUEEZING;
    accel->output_length -= length;

    gemel_accel_status status = await(accel, GEMEL_ACCEL_STATUS_OUT_VALID_MASK);
    if (status == GEMEL_ACCEL_OK && length) {
        uint8_t *const bytes = output;
        const size_t head = read_held(accel, bytes, length), tail = (length - head) % 4;
        read_output(accel, bytes + head, length - head - tail);
        if (tail) {
            accel->held = REGISTER(accel, DATA_OUT);
            accel->held_bytes = 4;
            read_held(accel, bytes + length - tail, tail);
        }
        if (FIELD(REGISTER(accel, STATUS), STATUS_ERROR))
            status = GEMEL_ACCEL_ERROR_FAILED;
    }
    return status == GEMEL_ACCEL_OK ? status : conclude(accel, status, output, length);
}

gemel_accel_status gemel_accel_shake_end(gemel_accel *accel) {
    if (!accel)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (accel->phase != ABSORBING && accel->phase != SQUEEZING)
        return GEMEL_ACCEL_ERROR_ORDER;
    return gemel_accel_reset(accel);
}

static void detach_dma(gemel_accel *accel) {
    static const gemel_accel_dma no_hooks = {0};
    accel->dma = is_subsystem(accel) ? &no_hooks : NULL;
}

gemel_accel_status gemel_accel_init(gemel_accel *accel, volatile void *base) {
    if (!accel || !base)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    volatile uint32_t *const registers = base;
    if (registers[GEMEL_ACCEL_ID_OFFSET / 4] != GEMEL_ACCEL_ID_VALUE ||
        registers[GEMEL_ACCEL_VERSION_OFFSET / 4] < GEMEL_ACCEL_VERSION_VALUE)
        return GEMEL_ACCEL_ERROR_NOT_FOUND;
    accel->registers = registers;
    accel->capabilities = REGISTER(accel, CAPABILITIES);
    accel->max_polls = DEFAULT_MAX_POLLS;
    accel->is_transferring = false;
    accel->job = 0;
    detach_dma(accel);
    REGISTER(accel, IRQ_ENABLE) = 0;
    const gemel_accel_status status = gemel_accel_reset(accel);
    if (status == GEMEL_ACCEL_OK && is_subsystem(accel))
        REGISTER(accel, CUSTOM_BYTES) = 0;
    return status;
}

gemel_accel_status gemel_accel_reset(gemel_accel *accel) {
    if (!accel || !accel->registers)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    REGISTER(accel, COMMAND) = GEMEL_ACCEL_COMMAND_RESET_MASK;
    /* The job that this cuts short reports a failure, which is no news to the caller. */
    bool is_stuck = await(accel, 0) == GEMEL_ACCEL_ERROR_TIMEOUT;
    if (accel->dma && accel->dma->stop)
        accel->dma->stop(accel->dma->context);
    if (accel->dma && accel->dma->is_busy)
        is_stuck |= await_engine(accel) == GEMEL_ACCEL_ERROR_TIMEOUT;
    if (accel->is_transferring) {
        end_transfer(accel);
        wipe(accel->dma_output, accel->output_length);
    }
    forget_job(accel);
    return is_stuck ? GEMEL_ACCEL_ERROR_TIMEOUT : GEMEL_ACCEL_OK;
}

gemel_accel_status gemel_accel_await(gemel_accel *accel, uint32_t status_mask) {
    return accel ? await(accel, status_mask) : GEMEL_ACCEL_ERROR_ARGUMENT;
}

void gemel_accel_enable_interrupts(gemel_accel *accel, uint32_t status_mask) {
    REGISTER(accel, IRQ_ENABLE) = status_mask;
}

gemel_accel_status gemel_accel_attach_dma(gemel_accel *accel, const gemel_accel_dma *dma) {
    if (!accel || (dma && !is_subsystem(accel) && !(dma->start && dma->is_busy && dma->stop)))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (!FIELD(accel->capabilities, CAPABILITIES_STREAMS))
        return GEMEL_ACCEL_ERROR_UNSUPPORTED;
    if (accel->is_transferring)
        return GEMEL_ACCEL_ERROR_ORDER;
    if (dma)
        accel->dma = dma;
    else
        detach_dma(accel);
    return GEMEL_ACCEL_OK;
}
