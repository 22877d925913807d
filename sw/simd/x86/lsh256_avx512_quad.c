/* LSH-256 with its state in 128-bit registers, where no shuffle is slow. That leaves the vector
 * units the limit, so the message is expanded in 256-bit registers, with half the instructions, and
 * reaches the steps through memory, which needs none of those units.
 *
 * P = 0 1 2 3 6 4 5 7
 */
#include "platform.h"
#if GEMEL_X86

#define KEEP_SOURCE_ORDER
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 16
#include "vector.h"

#define WORD_BITS 32
#define ORDER_0 0x01236457
#include "../shared/lsh/lsh_quad_step.h"

typedef uint32_t two_quads __attribute__((vector_size(32)));

union sub_message {
    two_quads halves[2];
    quad quads[4];
};

INLINE two_quads permute_both(two_quads x, order low, order high) {
    two_quads words = {low.from[0],  low.from[1],  low.from[2],  low.from[3],
                       high.from[0], high.from[1], high.from[2], high.from[3]};
    return (two_quads)_mm256_shuffle_epi8((__m256i)x, (__m256i)(words * 0x04040404 + 0x03020100));
}

/* Replaces M[j - 2] by M[j], and leaves a copy for its step. */
INLINE void expand(two_quads older[2], const two_quads newer[2], union sub_message *copy) {
    UNROLL for (int i = 0; i < 2; i++) {
        older[i] = newer[i] + permute_both(older[i], derive(tau, 0, 0, 0), derive(tau, 1, 0, 0));
        copy->halves[i] = older[i];
    }
}

KERNEL void gemel_lsh256_avx512_quad(uint8_t *cv, const uint8_t *const blocks[], size_t count) {
    quad t[4];
    two_quads latest[2][2];
    union sub_message m[STEPS + 2];
    UNROLL for (int g = 0; g < 4; g++) {
        t[g] = load_permuted(cv, g);
    }
    for (const uint8_t *block = blocks[0]; count; count--, block += BLOCK_BYTES) {
        UNROLL for (int i = 0; i < 4; i++) {
            two_quads words = (two_quads)_mm256_set_m128i(load_row(block + 32 * i + 16),
                                                          load_row(block + 32 * i));
            latest[i / 2][i % 2] = permute_both(words, into_order(0), into_order(1));
            m[i / 2].halves[i % 2] = latest[i / 2][i % 2];
        }
        for (int j = 0; j < STEPS; j += 2) {
            expand(latest[0], latest[1], &m[j + 2]);
            step(t, m[j].quads, step_constants[j], 0);
            expand(latest[1], latest[0], &m[j + 3]);
            step(t, m[j + 1].quads, step_constants[j + 1], 1);
        }
        UNROLL for (int g = 0; g < 4; g++) {
            t[g] ^= m[STEPS].quads[g];
        }
    }
    UNROLL for (int g = 0; g < 4; g++) {
        store_unpermuted(cv, g, t[g]);
    }
}

#endif
