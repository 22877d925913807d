/* The subsystem refuses a bad write to these registers with a bus error, so each call asks first.
 */
#include "gemel_subsystem.h"

#define REGISTER(accel, name) ((accel)->registers[GEMEL_ACCEL_##name##_OFFSET / 4])

enum {
    EVERY_USE = GEMEL_ACCEL_MAY_SIGN | GEMEL_ACCEL_MAY_VERIFY | GEMEL_ACCEL_MAY_ENCRYPT |
        GEMEL_ACCEL_MAY_DECRYPT,
    GUARDS = GEMEL_ACCEL_SECURE_ONLY | GEMEL_ACCEL_LOCKED,
    HIGHT_BLOCK_BYTES = 8
};

_Static_assert(sizeof(gemel_accel_key) == 4 * GEMEL_ACCEL_LOADED_KEY_WORDS, "a key is its bytes");

static gemel_accel_status require_subsystem(const gemel_accel *accel) {
    if (!accel || !accel->registers)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (!(accel->capabilities & GEMEL_ACCEL_CAPABILITIES_SUBSYSTEM_MASK))
        return GEMEL_ACCEL_ERROR_UNSUPPORTED;
    return GEMEL_ACCEL_OK;
}

static gemel_accel_status can_set(gemel_accel *accel, bool are_arguments_good) {
    const gemel_accel_status status =
        are_arguments_good ? require_subsystem(accel) : GEMEL_ACCEL_ERROR_ARGUMENT;
    if (status == GEMEL_ACCEL_OK && (REGISTER(accel, STATUS) & GEMEL_ACCEL_STATUS_BUSY_MASK))
        return GEMEL_ACCEL_ERROR_ORDER;
    return status;
}

static bool lacks_claim(gemel_accel *accel, uint32_t uses) {
    return (uses & GEMEL_ACCEL_SECURE_ONLY) && !REGISTER(accel, CLAIM);
}

/* Bytes past the end are zero. */
static uint32_t word_at(const void *bytes, size_t length, size_t word) {
    uint32_t value = 0;
    for (size_t at = 4 * word; at < length && at < 4 * word + 4; at++)
        value |= (uint32_t)((const uint8_t *)bytes)[at] << 8 * (at % 4);
    return value;
}

static void write_bytes(volatile uint32_t *words, const void *bytes, size_t length) {
    for (size_t word = 0; 4 * word < length; word++)
        words[word] = word_at(bytes, length, word);
}

gemel_accel_status gemel_accel_load_key(gemel_accel *accel, const gemel_accel_key *key,
                                        const gemel_accel_key *mask, uint32_t uses) {
    const gemel_accel_status status =
        can_set(accel, key && !(uses & ~(uint32_t)(EVERY_USE | GUARDS)));
    if (status != GEMEL_ACCEL_OK)
        return status;
    const uint32_t old_uses = REGISTER(accel, LOADED_USES);
    if ((old_uses & GEMEL_ACCEL_LOCKED) || lacks_claim(accel, old_uses | uses))
        return GEMEL_ACCEL_ERROR_DENIED;

    const size_t mask_length = mask ? sizeof *mask : 0;
    if (accel->capabilities & GEMEL_ACCEL_CAPABILITIES_MASKED_MASK) {
        write_bytes(&REGISTER(accel, LOADED_KEY), key, sizeof *key);
        for (size_t word = 0; word < GEMEL_ACCEL_LOADED_MASK_WORDS; word++)
            (&REGISTER(accel, LOADED_MASK))[word] = word_at(mask, mask_length, word);
    } else {
        for (size_t word = 0; word < GEMEL_ACCEL_LOADED_KEY_WORDS; word++)
            (&REGISTER(accel, LOADED_KEY))[word] =
                word_at(key, sizeof *key, word) ^ word_at(mask, mask_length, word);
    }
    REGISTER(accel, LOADED_USES) = uses;
    return GEMEL_ACCEL_OK;
}

gemel_accel_status gemel_accel_restrict_key(gemel_accel *accel, uint32_t key, uint32_t uses) {
    const bool is_port = key == GEMEL_ACCEL_PORT_KEY;
    const gemel_accel_status status = can_set(
        accel, (is_port || key == GEMEL_ACCEL_LOADED_KEY) &&
                   !(uses & ~(uint32_t)(EVERY_USE | (is_port ? GEMEL_ACCEL_SECURE_ONLY : GUARDS))));
    if (status != GEMEL_ACCEL_OK)
        return status;
    volatile uint32_t *const place =
        is_port ? &REGISTER(accel, PORT_USES) : &REGISTER(accel, LOADED_USES);
    const uint32_t old_uses = *place, left = old_uses & uses & EVERY_USE;
    if (lacks_claim(accel, old_uses | uses))
        return GEMEL_ACCEL_ERROR_DENIED;
    *place = left | ((left ? old_uses | uses : uses) & GUARDS);
    return GEMEL_ACCEL_OK;
}

gemel_accel_status gemel_accel_customize(gemel_accel *accel, const void *string, size_t length) {
    const gemel_accel_status status =
        can_set(accel, (string || !length) && length <= 4 * GEMEL_ACCEL_CUSTOM_WORDS);
    if (status == GEMEL_ACCEL_OK) {
        write_bytes(&REGISTER(accel, CUSTOM), string, length);
        REGISTER(accel, CUSTOM_BYTES) = (uint32_t)length;
    }
    return status;
}

gemel_accel_status gemel_accel_verify_start(gemel_accel *accel, uint32_t job, const void *tag,
                                            size_t tag_length) {
    const gemel_accel_status status =
        can_set(accel, tag && tag_length <= 4 * GEMEL_ACCEL_TAG_WORDS);
    if (status != GEMEL_ACCEL_OK)
        return status;
    write_bytes(&REGISTER(accel, TAG), tag, tag_length);
    return gemel_accel_hash_start(accel, job | GEMEL_ACCEL_CONFIG_VERIFY_MASK, tag_length);
}

gemel_accel_status gemel_accel_verify_final(gemel_accel *accel) {
    uint8_t no_output;
    if (!accel)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    if (!(accel->job & GEMEL_ACCEL_CONFIG_VERIFY_MASK))
        return GEMEL_ACCEL_ERROR_ORDER;
    return accel->is_transferring ? gemel_accel_wait(accel)
                                  : gemel_accel_hash_final(accel, &no_output);
}

gemel_accel_status gemel_accel_verify(gemel_accel *accel, uint32_t job, const void *data,
                                      size_t length, const void *tag, size_t tag_length) {
    if (!data && length)
        return GEMEL_ACCEL_ERROR_ARGUMENT;
    gemel_accel_status status = gemel_accel_verify_start(accel, job, tag, tag_length);
    if (status == GEMEL_ACCEL_OK)
        status = job & GEMEL_ACCEL_STREAM ? gemel_accel_transfer(accel, data, length, NULL)
                                          : gemel_accel_hash_update(accel, data, length);
    return status == GEMEL_ACCEL_OK ? gemel_accel_verify_final(accel) : status;
}

static bool is_whole_message(uint32_t job, const gemel_accel_piece *pieces, size_t count) {
    uint32_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].length && !(pieces[i].input && pieces[i].output))
            return false;
        length += pieces[i].length;
    }
    const uint32_t algorithm = GEMEL_ACCEL_CONFIG_CORE_MASK | GEMEL_ACCEL_CONFIG_MODE_MASK;
    return length % HIGHT_BLOCK_BYTES == 0 || (job & algorithm) == GEMEL_ACCEL_HIGHT_CTR;
}

/* A piece's output may have to wait for the input of several later ones. */
static gemel_accel_status give_pieces(gemel_accel *accel, const gemel_accel_piece *pieces,
                                      size_t count) {
    size_t sources = 0, targets = 0;
    for (;;) {
        while (targets < count && !pieces[targets].length)
            targets++;
        const uint32_t wanted = (sources < count ? GEMEL_ACCEL_STATUS_SOURCE_READY_MASK : 0) |
                                (targets < count ? GEMEL_ACCEL_STATUS_TARGET_READY_MASK : 0);
        const gemel_accel_status status = gemel_accel_await(accel, wanted);
        if (status != GEMEL_ACCEL_OK || !wanted)
            return status;
        if (REGISTER(accel, STATUS) & wanted & GEMEL_ACCEL_STATUS_TARGET_READY_MASK) {
            const gemel_accel_piece *const piece = &pieces[targets++];
            gemel_accel_give_piece(accel->registers, GEMEL_ACCEL_TARGET_BYTES_OFFSET,
                                   (uintptr_t)piece->output, piece->length);
        } else if (sources < count) {
            const gemel_accel_piece *const piece = &pieces[sources++];
            gemel_accel_give_piece(accel->registers,
                                   sources < count ? GEMEL_ACCEL_SOURCE_BYTES_OFFSET
                                                   : GEMEL_ACCEL_SOURCE_LAST_OFFSET,
                                   (uintptr_t)piece->input, piece->length);
        } else {
            return GEMEL_ACCEL_ERROR_FAILED;
        }
    }
}

gemel_accel_status gemel_accel_hight_pieces(gemel_accel *accel, uint32_t job, const void *key,
                                            const void *iv, const gemel_accel_piece *pieces,
                                            size_t count) {
    gemel_accel_status status =
        can_set(accel, pieces && count && is_whole_message(job, pieces, count));
    if (status == GEMEL_ACCEL_OK)
        status = gemel_accel_hight_start(accel, job | GEMEL_ACCEL_STREAM, key, iv);
    if (status != GEMEL_ACCEL_OK)
        return status;

    const gemel_accel_dma *const dma = accel->dma;
    for (size_t i = 0; dma->clean && i < count; i++) {
        dma->clean(dma->context, pieces[i].input, pieces[i].length);
        dma->clean(dma->context, pieces[i].output, pieces[i].length);
    }
    if (dma->barrier)
        dma->barrier(dma->context);
    status = give_pieces(accel, pieces, count);
    gemel_accel_reset(accel);
    if (dma->barrier)
        dma->barrier(dma->context);
    for (size_t i = 0; i < count; i++) {
        volatile uint8_t *const output = pieces[i].output;
        if (dma->invalidate)
            dma->invalidate(dma->context, pieces[i].output, pieces[i].length);
        for (uint32_t at = 0; status != GEMEL_ACCEL_OK && at < pieces[i].length; at++)
            output[at] = 0;
    }
    return status;
}

/* Whoever comes next must find neither a job nor a string of the last user's. */
static gemel_accel_status start_afresh(gemel_accel *accel) {
    const gemel_accel_status status = gemel_accel_reset(accel);
    return status == GEMEL_ACCEL_OK ? gemel_accel_customize(accel, NULL, 0) : status;
}

gemel_accel_status gemel_accel_claim(gemel_accel *accel) {
    const gemel_accel_status status = require_subsystem(accel);
    if (status != GEMEL_ACCEL_OK)
        return status;
    REGISTER(accel, CLAIM) = 1;
    return start_afresh(accel);
}

gemel_accel_status gemel_accel_release(gemel_accel *accel) {
    gemel_accel_status status = require_subsystem(accel);
    if (status == GEMEL_ACCEL_OK)
        status = start_afresh(accel);
    if (status != GEMEL_ACCEL_OK)
        return status;
    /* A job on no core leaves ERROR set, for whoever still waits for one that the claim ended. */
    REGISTER(accel, CONFIG) = GEMEL_ACCEL_CONFIG_CORE_MASK;
    REGISTER(accel, COMMAND) = GEMEL_ACCEL_COMMAND_START_MASK;
    REGISTER(accel, CLAIM) = 0;
    return GEMEL_ACCEL_OK;
}
