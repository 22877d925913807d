/* Keccak-p[1600] in general registers, with its rotations left pending. */
#include "platform.h"
#if GEMEL_AARCH64

#define KEEP_SOURCE_ORDER
#define KEEP_STATEMENTS
#include "../shared/tuning.h"

#include "keccak_lazy.h"

static const uint64_t round_constants[24] = {
#define RC(value) value,
#include "../shared/keccak/keccak_constants.def"
};

void gemel_keccak1600_lazy(uint8_t *state, const uint8_t *const blocks[], size_t count,
                           unsigned rate_words, unsigned rounds) {
    cursor end = round_constants + 24;
    struct lazy s;
    lazy_load(&s, state, 8);
    for (const uint8_t *block = blocks[0]; count; count--, block += 8 * rate_words) {
        lazy_absorb(&s, block, rate_words);
        cursor rc = end - rounds;
        while ((end - rc) % 4)
            lazy_round(&s, &rc);
        /* After four rounds, the lanes can be back in their registers without any moves. */
        while (rc != end) {
            lazy_round(&s, &rc);
            lazy_round(&s, &rc);
            lazy_round(&s, &rc);
            lazy_round(&s, &rc);
        }
    }
    lazy_store(&s, state, 8);
}

#endif
