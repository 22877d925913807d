/* The layout that gemel/base.h describes. Every later release must read version 1. */
#include "context.h"

enum { MAGIC = 0x4c4d4547 /* "GEML" */, VERSION = 1 };

static size_t saved_length(const struct saved_header *header) {
    size_t words = header->family == GEMEL_STATE_LSH ? 16 : 25;
    return GEMEL_STATE_HEADER_BYTES + words * header->word_bytes;
}

gemel_status gemel_save_state(const struct saved_header *header, const uint8_t *state,
                              uint8_t *saved, size_t capacity, size_t *length) {
    if (!saved || !length)
        return GEMEL_ERROR_NULL;
    if (capacity < saved_length(header))
        return GEMEL_ERROR_LENGTH;
    *length = saved_length(header);
    store_le(saved, MAGIC, 4);
    saved[4] = VERSION;
    saved[5] = header->family;
    saved[6] = header->word_bytes;
    saved[7] = header->suffix;
    store_le(saved + 8, header->block_bytes, 4);
    store_le(saved + 12, header->rounds, 4);
    store_le(saved + 16, header->digest_bits, 8);
    memcpy(saved + GEMEL_STATE_HEADER_BYTES, state, *length - GEMEL_STATE_HEADER_BYTES);
    return GEMEL_OK;
}

gemel_status gemel_read_saved_header(struct saved_header *header, const uint8_t *saved,
                                     size_t length) {
    if (missing(saved, length))
        return GEMEL_ERROR_NULL;
    if (length < GEMEL_STATE_HEADER_BYTES || load_le(saved, 4) != MAGIC || !saved[4])
        return GEMEL_ERROR_FORMAT;
    if (saved[4] > VERSION)
        return GEMEL_ERROR_VERSION;
    *header = (struct saved_header){.family = saved[5],
                                    .word_bytes = saved[6],
                                    .suffix = saved[7],
                                    .block_bytes = (uint32_t)load_le(saved + 8, 4),
                                    .rounds = (uint32_t)load_le(saved + 12, 4),
                                    .digest_bits = load_le(saved + 16, 8)};
    return length == saved_length(header) ? GEMEL_OK : GEMEL_ERROR_FORMAT;
}
