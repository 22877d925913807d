/* Sponges on Keccak-p[1600] that go in step, one in each lane of a kernel. */
#ifndef GEMEL_SPONGE_LANES_H
#define GEMEL_SPONGE_LANES_H

#include "context.h"

enum { STATE_BYTES = 200 };

static inline bool fits_lanes(const gemel_sponge_params *p) {
    return p->width_bits == 1600 && p->rate % 8 == 0 && p->rounds <= 24;
}

struct lanes {
    const struct kernel *kernel;
    size_t used;     /* the other lanes compute something that nobody reads */
    uint8_t *states; /* interleaved, as the kernel wants them */
};

/* The lanes for the first of `count` sponges. */
static inline struct lanes lanes_for(backend_choice choice, size_t count, uint8_t *states) {
    const struct kernel *kernel = gemel_pick(choice, GEMEL_PRIMITIVE_KECCAK1600, count);
    return (struct lanes){kernel, smaller(count, kernel->lanes), states};
}

/* Hashes a message of `length` bytes in each used lane. The outputs follow one another. */
HIDDEN void gemel_hash_in_lanes(const struct lanes *lanes, const gemel_sponge_params *params,
                                const void *const messages[], size_t length, uint8_t *outputs,
                                size_t output_length);

/* The same in steps. The first absorbs the whole blocks `from` up to `to`, into empty states if
 * `from` is 0. The second follows once all `blocks` whole ones are in. */
HIDDEN void gemel_absorb_in_lanes(const struct lanes *lanes, const gemel_sponge_params *params,
                                  const void *const messages[], size_t from, size_t to);
HIDDEN void gemel_finish_in_lanes(const struct lanes *lanes, const gemel_sponge_params *params,
                                  const void *const messages[], size_t blocks, size_t length,
                                  uint8_t *outputs, size_t output_length);

/* Hashes the leading messages for as long as those that share a kernel are equally long, which
 * needs none of a scheduler's bookkeeping. Returns how many that was. */
HIDDEN size_t gemel_hash_in_step(backend_choice choice, const gemel_sponge_params *params,
                                 const void *const messages[], const size_t lengths[], size_t count,
                                 uint8_t *outputs, size_t output_length);

#endif
