/* LSH with a thread for each message. All steps are unrolled, so their constants are immediates. */
#include "message.h"
#include "words.h"

#include "../../simd/shared/lsh/lsh_by_word.h"

enum { PARTS = 64 / WORD_BITS, BLOCK_LOADS = BLOCK_BYTES / 8 };

INLINE void split_words(word out[], const uint64_t in[], unsigned count) {
    UNROLL for (unsigned l = 0; l < count; l++) {
        out[l] = (word)(in[l / PARTS] >> l % PARTS * WORD_BITS);
    }
}

INLINE void read_block(word m[32], struct message message) {
    uint64_t block[BLOCK_LOADS];
    if (message.length >= BLOCK_BYTES && (uintptr_t)message.bytes % 16 == 0) {
        UNROLL for (unsigned i = 0; i < BLOCK_LOADS; i += 2) {
            load_aligned_pair(block + i, message.bytes + 8 * i);
        }
    } else {
        read_padded(block, BLOCK_LOADS, BLOCK_LOADS, message, 0x80);
    }
    split_words(m, block, 32);
}

INLINE void run_thread(const struct hash_work *work, uint64_t thread) {
    struct message message = message_of(work, thread);
    word t[16], m[32];
    split_words(t, work->initial_value, 16);
    do {
        read_block(m, message);
        mark_arguments(t, 16);
        mark_arguments(m, 32);
        UNROLL_ON_GPU for (int j = 0; j < STEPS; j += 2) {
            step(t, m, m + 16, step_constants[j], 0);
            step(t, m + 16, m, step_constants[j + 1], 1);
        }
        UNROLL for (int l = 0; l < 16; l++) {
            t[l] ^= m[l];
        }
    } while (next_block(&message, BLOCK_BYTES));

    uint64_t digest[8 / PARTS] = {0};
    UNROLL for (unsigned l = 0; l < 8; l++) {
        digest[l / PARTS] |= (uint64_t)(t[l] ^ t[l + 8]) << l % PARTS * WORD_BITS;
    }
    write_words(work->out + thread * work->output_length, digest, 8 / PARTS,
                (unsigned)work->output_length);
    trim_output(work, thread);
}

#define WORK hash_work
#include "grid.h"
