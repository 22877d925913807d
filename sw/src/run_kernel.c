/* Running one named row of the table on all of its lanes. */
#include "batch.h"
#include "hight_blocks.h"

static gemel_status check(size_t kernel, gemel_primitive first, gemel_primitive last) {
    gemel_kernel_info info;
    gemel_status status = gemel_kernel_get_info(kernel, &info);
    if (status)
        return status;
    if (info.primitive < first || info.primitive > last)
        return GEMEL_ERROR_BACKEND_ALGORITHM;
    return info.runnable ? GEMEL_OK : GEMEL_ERROR_BACKEND_CPU;
}

gemel_status gemel_kernel_run_lsh(size_t kernel, void *cvs, const void *blocks) {
    gemel_status status = check(kernel, GEMEL_PRIMITIVE_LSH256, GEMEL_PRIMITIVE_LSH512);
    if (status || !cvs || !blocks)
        return status ? status : GEMEL_ERROR_NULL;
    const struct kernel *row = &gemel_kernels[kernel];
    size_t cv_bytes = 16 * primitive_word_bytes(row->primitive);
    uint8_t lanes[MAX_HASH_LANES * MAX_STATE_BYTES];
    const uint8_t *inputs[MAX_HASH_LANES];
    for (size_t k = 0; k < row->lanes; k++) {
        gemel_put_lane(row, lanes, k, (uint8_t *)cvs + k * cv_bytes, 16);
        inputs[k] = (const uint8_t *)blocks + 2 * k * cv_bytes;
    }
    lsh_entry(row)(lanes, inputs, 1);
    for (size_t k = 0; k < row->lanes; k++)
        gemel_get_lane(row, lanes, k, (uint8_t *)cvs + k * cv_bytes, 16);
    return GEMEL_OK;
}

gemel_status gemel_kernel_run_keccak(size_t kernel, void *states, unsigned rounds) {
    gemel_status status = check(kernel, GEMEL_PRIMITIVE_KECCAK200, GEMEL_PRIMITIVE_KECCAK1600);
    if (status || !states)
        return status ? status : GEMEL_ERROR_NULL;
    const struct kernel *row = &gemel_kernels[kernel];
    unsigned word_bytes = primitive_word_bytes(row->primitive);
    if (rounds < 1 || rounds > keccak_rounds(8 * word_bytes))
        return GEMEL_ERROR_PARAMETER;
    uint8_t lanes[MAX_HASH_LANES * MAX_STATE_BYTES];
    const uint8_t *unread[MAX_HASH_LANES];
    for (size_t k = 0; k < row->lanes; k++) {
        gemel_put_lane(row, lanes, k, (uint8_t *)states + k * 25 * word_bytes, 25);
        unread[k] = states;
    }
    keccak_entry(row)(lanes, unread, 1, 0, rounds);
    for (size_t k = 0; k < row->lanes; k++)
        gemel_get_lane(row, lanes, k, (uint8_t *)states + k * 25 * word_bytes, 25);
    return GEMEL_OK;
}

gemel_status gemel_kernel_run_hight(size_t kernel, gemel_direction direction, const void *key,
                                    void *blocks) {
    gemel_status status = check(kernel, GEMEL_PRIMITIVE_HIGHT, GEMEL_PRIMITIVE_HIGHT);
    if (status || !key || !blocks)
        return status ? status : GEMEL_ERROR_NULL;
    if (!direction_valid(direction))
        return GEMEL_ERROR_PARAMETER;
    uint8_t schedule[HIGHT_SCHEDULE_BYTES];
    gemel_hight_expand_key(schedule, key);
    hight_entry(&gemel_kernels[kernel], direction)(schedule, blocks, blocks, 1);
    gemel_wipe(schedule, sizeof schedule);
    scrub(gemel_kernels[kernel].stack);
    return GEMEL_OK;
}
