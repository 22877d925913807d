/* The DATA registers hold the bus while a core is busy, for a time that the hardware bounds, so
 * data moves without polling. A word that is dropped sets STATUS.ERROR, which every job checks. */
#include "gemel_accel.h"

#include <stdbool.h>

#define REGISTER(accel, name) ((accel)->registers[GEMEL_ACCEL_##name##_OFFSET / 4])
#define FIELD(value, name) (((value) & GEMEL_ACCEL_##name##_MASK) >> GEMEL_ACCEL_##name##_SHIFT)

enum { IDLE, HASHING, RUNNING };
enum { DEFAULT_MAX_POLLS = 100000, HIGHT_BLOCK_BYTES = 8 };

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

/* Waits for any of the events, or for the end of the job. */
static gemel_accel_status await(gemel_accel *accel, uint32_t events) {
    for (uint32_t poll = 0; poll < accel->max_polls; poll++) {
        const uint32_t status = REGISTER(accel, STATUS);
        if ((status & events) || !FIELD(status, STATUS_BUSY))
            return FIELD(status, STATUS_ERROR) ? GEMEL_ACCEL_ERROR_FAILED : GEMEL_ACCEL_OK;
    }
    return GEMEL_ACCEL_ERROR_TIMEOUT;
}

static gemel_accel_status conclude(gemel_accel *accel, gemel_accel_status status, uint8_t *output,
                                   size_t length) {
    if (status == GEMEL_ACCEL_OK)
        status = await(accel, 0);
    if (status != GEMEL_ACCEL_OK) {
        gemel_accel_abort(accel);
        for (volatile uint8_t *byte = output; length; length--)
            *byte++ = 0;
    }
    REGISTER(accel, STATUS) = GEMEL_ACCEL_STATUS_DONE_MASK | GEMEL_ACCEL_STATUS_ERROR_MASK;
    accel->phase = IDLE;
    return status;
}

static bool is_supported(uint32_t capabilities, uint32_t job) {
    const uint32_t core = FIELD(job, CONFIG_CORE), mode = FIELD(job, CONFIG_MODE);
    const uint32_t modes =
        core == GEMEL_ACCEL_CORE_SHA3    ? FIELD(capabilities, CAPABILITIES_SHA3_MODES)
        : core == GEMEL_ACCEL_CORE_HIGHT ? FIELD(capabilities, CAPABILITIES_HIGHT_MODES)
                                         : 1;
    if ((job & (GEMEL_ACCEL_SAVE | GEMEL_ACCEL_RESTORE)) &&
        !FIELD(capabilities, CAPABILITIES_SAVE_STATE))
        return false;
    if ((job & GEMEL_ACCEL_STREAM) && !FIELD(capabilities, CAPABILITIES_STREAMS))
        return false;
    return core <= GEMEL_ACCEL_CORE_HIGHT && (capabilities >> core & modes >> mode & 1);
}

static gemel_accel_status can_start(gemel_accel *accel, uint32_t job, uint32_t allowed_flags) {
    const uint32_t algorithm = GEMEL_ACCEL_CONFIG_CORE_MASK | GEMEL_ACCEL_CONFIG_MODE_MASK;
    if (!accel || !accel->registers || (job & ~(algorithm | allowed_flags)))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (!is_supported(accel->capabilities, job))
        return GEMEL_ACCEL_ERROR_UNSUPPORTED;
    if (accel->phase != IDLE || FIELD(REGISTER(accel, STATUS), STATUS_BUSY))
        return GEMEL_ACCEL_ERROR_ORDER;
    return GEMEL_ACCEL_OK;
}

static void start(gemel_accel *accel, uint32_t job, uint32_t phase) {
    REGISTER(accel, CONFIG) = job;
    REGISTER(accel, COMMAND) = GEMEL_ACCEL_COMMAND_START_MASK;
    accel->phase = phase;
}

gemel_accel_status gemel_accel_init(gemel_accel *accel, volatile void *base) {
    if (!accel || !base)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    volatile uint32_t *const registers = base;
    if (registers[GEMEL_ACCEL_ID_OFFSET / 4] != GEMEL_ACCEL_ID_VALUE)
        return GEMEL_ACCEL_ERROR_NOT_FOUND;
    accel->registers = registers;
    accel->capabilities = REGISTER(accel, CAPABILITIES);
    accel->max_polls = DEFAULT_MAX_POLLS;
    accel->phase = IDLE;
    accel->held = accel->held_bytes = 0;
    REGISTER(accel, IRQ_ENABLE) = 0;
    REGISTER(accel, COMMAND) = GEMEL_ACCEL_COMMAND_RESET_MASK;
    /* A job that the reset cut short reports a failure, which is no concern of the new owner's. */
    const gemel_accel_status status = conclude(accel, GEMEL_ACCEL_OK, NULL, 0);
    return status == GEMEL_ACCEL_ERROR_TIMEOUT ? status : GEMEL_ACCEL_OK;
}

void gemel_accel_abort(gemel_accel *accel) {
    REGISTER(accel, COMMAND) = GEMEL_ACCEL_COMMAND_ABORT_MASK;
    accel->phase = IDLE;
    accel->held = accel->held_bytes = 0;
}

gemel_accel_status gemel_accel_wait(gemel_accel *accel) {
    return accel ? conclude(accel, GEMEL_ACCEL_OK, NULL, 0) : GEMEL_ACCEL_ERROR_ARGUMENT;
}

void gemel_accel_enable_interrupts(gemel_accel *accel, uint32_t status_mask) {
    REGISTER(accel, IRQ_ENABLE) = status_mask;
}

static size_t state_length(uint32_t job) {
    const uint32_t core = FIELD(job, CONFIG_CORE);
    return core == GEMEL_ACCEL_CORE_LSH256 ? 64 : core == GEMEL_ACCEL_CORE_LSH512 ? 128 : 200;
}

static bool is_digest_length(uint32_t job, size_t length) {
    const uint32_t core = FIELD(job, CONFIG_CORE);
    if (core == GEMEL_ACCEL_CORE_HIGHT)
        return false;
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

gemel_accel_status gemel_accel_hash_start(gemel_accel *accel, uint32_t job, size_t digest_length) {
    const gemel_accel_status status =
        can_start(accel, job, GEMEL_ACCEL_SAVE | GEMEL_ACCEL_RESTORE | GEMEL_ACCEL_STREAM);
    if (status != GEMEL_ACCEL_OK)
        return status;
    if (!is_digest_length(job, digest_length))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    REGISTER(accel, OUTPUT_BITS) = 8 * (uint32_t)digest_length;
    accel->output_length = job & GEMEL_ACCEL_SAVE ? state_length(job) : digest_length;
    start(accel, job, job & GEMEL_ACCEL_STREAM ? RUNNING : HASHING);
    return GEMEL_ACCEL_OK;
}

gemel_accel_status gemel_accel_hash_update(gemel_accel *accel, const void *data, size_t length) {
    if (!accel || (!data && length))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (accel->phase != HASHING)
        return GEMEL_ACCEL_ERROR_ORDER;
    write_input(accel, data, length);
    return GEMEL_ACCEL_OK;
}

gemel_accel_status gemel_accel_hash_final_bits(gemel_accel *accel, uint8_t last, unsigned bits,
                                               void *output) {
    if (!accel || !output || bits > 7)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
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

gemel_accel_status gemel_accel_hash(gemel_accel *accel, uint32_t job, const void *data,
                                    size_t length, void *digest, size_t digest_length) {
    if ((!data && length) || !digest || (job & (GEMEL_ACCEL_SAVE | GEMEL_ACCEL_STREAM)))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    const gemel_accel_status status = gemel_accel_hash_start(accel, job, digest_length);
    if (status != GEMEL_ACCEL_OK)
        return status;
    write_input(accel, data, length);
    return gemel_accel_hash_final(accel, digest);
}

static gemel_accel_status start_cipher(gemel_accel *accel, uint32_t job, const uint8_t *key,
                                       const uint8_t *iv) {
    const bool is_ecb = FIELD(job, CONFIG_MODE) == GEMEL_ACCEL_MODE_ECB;
    if (FIELD(job, CONFIG_CORE) != GEMEL_ACCEL_CORE_HIGHT || !key || (!iv && !is_ecb))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    const gemel_accel_status status =
        can_start(accel, job, GEMEL_ACCEL_DECRYPT | GEMEL_ACCEL_STREAM);
    if (status != GEMEL_ACCEL_OK)
        return status;
    for (unsigned word = 0; word < GEMEL_ACCEL_KEY_WORDS; word++)
        (&REGISTER(accel, KEY))[word] = load_word(key + 4 * word);
    for (unsigned word = 0; iv && word < GEMEL_ACCEL_IV_WORDS; word++)
        (&REGISTER(accel, IV))[word] = load_word(iv + 4 * word);
    start(accel, job, RUNNING);
    return GEMEL_ACCEL_OK;
}

gemel_accel_status gemel_accel_hight_start(gemel_accel *accel, uint32_t job, const void *key,
                                           const void *iv) {
    return job & GEMEL_ACCEL_STREAM ? start_cipher(accel, job, key, iv)
                                    : GEMEL_ACCEL_ERROR_ARGUMENT;
}

gemel_accel_status gemel_accel_hight(gemel_accel *accel, uint32_t job, const void *key,
                                     const void *iv, const void *input, void *output,
                                     size_t length) {
    const size_t tail = length % HIGHT_BLOCK_BYTES;
    if ((length && (!input || !output)) || (job & GEMEL_ACCEL_STREAM) ||
        (tail && FIELD(job, CONFIG_MODE) != GEMEL_ACCEL_MODE_CTR))
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    gemel_accel_status status = start_cipher(accel, job, key, iv);
    if (status != GEMEL_ACCEL_OK)
        return status;

    const uint8_t *from = input;
    uint8_t *to = output;
    for (size_t blocks = length / HIGHT_BLOCK_BYTES; blocks; blocks--) {
        REGISTER(accel, DATA_IN) = load_word(from);
        REGISTER(accel, DATA_IN) = load_word(from + 4);
        read_output(accel, to, HIGHT_BLOCK_BYTES);
        from += HIGHT_BLOCK_BYTES;
        to += HIGHT_BLOCK_BYTES;
    }
    write_input(accel, from, tail);
    end_input(accel, 0, 0);
    read_output(accel, to, tail);
    status = conclude(accel, GEMEL_ACCEL_OK, output, length);
    gemel_accel_abort(accel);
    return status;
}
