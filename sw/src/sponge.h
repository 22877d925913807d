/* What the standard functions need from the sponge beyond its public calls. */
#ifndef GEMEL_SPONGE_H
#define GEMEL_SPONGE_H

#include "context.h"

HIDDEN gemel_status gemel_sponge_check_params(const gemel_sponge_params *params);

static inline gemel_primitive keccak_primitive(unsigned width_bits) {
    return width_bits == 1600  ? GEMEL_PRIMITIVE_KECCAK1600
           : width_bits == 800 ? GEMEL_PRIMITIVE_KECCAK800
           : width_bits == 400 ? GEMEL_PRIMITIVE_KECCAK400
                               : GEMEL_PRIMITIVE_KECCAK200;
}

static inline bool kernel_can_absorb(const gemel_sponge_params *p) {
    return !(p->rate & (p->width_bits / 200 - 1)) && p->rounds <= keccak_rounds(p->width_bits / 25);
}

static inline bool output_length_fits(const gemel_sponge_params *p, size_t length) {
    return !p->digest_bits || length == bytes_for_bits(p->digest_bits);
}

static inline void trim_last_byte(uint8_t *output, size_t length, uint64_t digest_bits) {
    if (digest_bits % 8)
        output[length - 1] &= (uint8_t)((1u << (unsigned)(digest_bits % 8)) - 1);
}

/* Empties the message, and keeps the parameters and the kernel. */
HIDDEN void gemel_sponge_restart(gemel_sponge_ctx *ctx);

/* gemel_sponge_update, for a context that is known to be absorbing. */
HIDDEN void gemel_sponge_absorb(gemel_sponge_ctx *ctx, const void *data, size_t length);

/* Absorbs the low 0 to 8 bits of `value`, wherever the last bit ended. */
HIDDEN void gemel_sponge_append_bits(gemel_sponge_ctx *ctx, unsigned value, unsigned bits);

/* Absorbs zeros up to a block boundary. */
HIDDEN void gemel_sponge_fill_block(gemel_sponge_ctx *ctx);

/* SP 800-185's left_encode and right_encode. */
enum count_side { COUNT_ON_LEFT, COUNT_ON_RIGHT };
HIDDEN void gemel_sponge_append_number(gemel_sponge_ctx *ctx, uint64_t number,
                                       enum count_side side);

/* A one-shot call with valid arguments, for a sponge that fits_lanes and whose suffix is under
 * 0x80. The small build lacks it. A zero byte may follow the data, as it does in a short KT
 * message. */
HIDDEN void gemel_sponge_at_once(uint8_t kernel, const gemel_sponge_params *params,
                                 const uint8_t *data, size_t length, bool zero_follows,
                                 uint8_t *output, size_t output_length);

/* The rest of a one-shot call whose _init returned `status`. */
HIDDEN gemel_status gemel_sponge_complete(gemel_status status, gemel_sponge_ctx *ctx,
                                          const void *data, size_t length, void *output,
                                          size_t output_length);

#endif
