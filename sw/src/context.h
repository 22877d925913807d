/* What the families' contexts share: their phases, and the header of a saved state. */
#ifndef GEMEL_CONTEXT_H
#define GEMEL_CONTEXT_H

#include "dispatch.h"

/* Unlikely values, so that a wiped or uninitialised context, or another family's, is refused. */
enum phase {
    LSH_ABSORBING = 0x6c736801,
    SPONGE_ABSORBING = 0x73706e01,
    SPONGE_SQUEEZING = 0x73706e02,
    SPONGES_ABSORBING = 0x73706e03,
    SPONGES_SQUEEZING = 0x73706e04,
    KT_ABSORBING = 0x6b743101,
    KT_ENDED = 0x6b743102,
    HIGHT_CIPHER = 0x68677401,
    HIGHT_CMAC = 0x68677402
};

static inline bool missing(const void *buffer, size_t length) {
    return length && !buffer;
}

static inline uint64_t bytes_for_bits(uint64_t bits) {
    return bits / 8 + (bits % 8 != 0);
}

static inline bool lsh_word_valid(unsigned word_bits) {
    return word_bits == 32 || word_bits == 64;
}

static inline bool lsh_variant_valid(unsigned word_bits, uint64_t digest_bits) {
    return lsh_word_valid(word_bits) && digest_bits >= 1 && digest_bits <= 8 * word_bits;
}

static inline bool keccak_width_valid(unsigned bits) {
    return bits == 200 || bits == 400 || bits == 800 || bits == 1600;
}

static inline bool direction_valid(gemel_direction direction) {
    return direction == GEMEL_ENCRYPT || direction == GEMEL_DECRYPT;
}

struct saved_header {
    uint8_t family, word_bytes, suffix;
    uint32_t block_bytes, rounds;
    uint64_t digest_bits;
};

HIDDEN gemel_status gemel_save_state(const struct saved_header *header, const uint8_t *state,
                                     uint8_t *saved, size_t capacity, size_t *length);

/* Checks the magic, the version and the length; the family checks the rest. */
HIDDEN gemel_status gemel_read_saved_header(struct saved_header *header, const uint8_t *saved,
                                            size_t length);

#endif
