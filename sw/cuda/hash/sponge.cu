/* A sponge on Keccak-p[1600], with a thread for each message. The rate and the rounds are the same
 * in every thread, so one kernel serves all functions at the cost of a few predicates. */
#define WORD_BITS 64
#include "message.h"
#include "words.h"

enum { WORD_BYTES = 8, WORDS_A_LOAD = 1 };

INLINE word load_word(const uint8_t *const blocks[], size_t offset) {
    return load_aligned(blocks[0] + offset);
}

INLINE void load_words(word out[WORDS_A_LOAD], const uint8_t *const blocks[], size_t offset) {
    out[0] = load_word(blocks, offset);
}

/* Left to itself, the compiler shares theta's effects among the lanes, which costs more. */
INLINE word xor3(word a, word b, word c) {
    uint32_t high =
        TERNARY((uint32_t)(a >> 32), (uint32_t)(b >> 32), (uint32_t)(c >> 32), A ^ B ^ C);
    return (word)high << 32 | TERNARY((uint32_t)a, (uint32_t)b, (uint32_t)c, A ^ B ^ C);
}
#define THETA(lane, left, right) xor3(lane, left, rotl(right, 1))
#include "../../simd/shared/keccak/keccak_round.h"

#ifdef __CUDACC__
static __constant__ const constant constants_on_gpu[24] = {
#define RC(value) value,
#include "../../simd/shared/keccak/keccak_constants.def"
};
#define round_constants constants_on_gpu
#endif

INLINE void permute(word a[25], unsigned rounds) {
    mark_arguments(a, 25);
    word e[25];
    ROLLED for (unsigned pass = 24 - rounds; pass < 24; pass += ROUNDS_A_PASS) {
        UNROLL_ON_GPU for (unsigned i = 0; i < ROUNDS_A_PASS; i += 2) {
            keccak_round(e, a, round_constants[pass + i]);
            keccak_round(a, e, round_constants[pass + i + 1]);
        }
    }
}

INLINE void absorb_block(word a[25], const struct hash_work *work, struct message message) {
    unsigned words = work->rate_words < MAX_RATE_WORDS ? work->rate_words : MAX_RATE_WORDS;
    bool whole = message.length >= 8 * words;
    if (whole && (uintptr_t)message.bytes % 8 == 0) {
        absorb(a, &message.bytes, 0, words);
        return;
    }
    word block[MAX_RATE_WORDS], last_bit = whole ? 0 : UINT64_C(1) << 63;
    read_padded(block, MAX_RATE_WORDS, words, message, work->suffix);
    UNROLL for (unsigned i = 0; i < MAX_RATE_WORDS; i++) {
        if (i < words)
            a[i] ^= block[i] ^ (i + 1 == words ? last_bit : 0);
    }
}

/* One loop absorbs and squeezes, so that the rounds stand in the code once. */
INLINE void run_thread(const struct hash_work *work, uint64_t thread) {
    struct message message = message_of(work, thread);
    unsigned rate = 8 * work->rate_words;
    uint8_t *out = work->out + thread * work->output_length;
    uint64_t left = work->output_length;
    word a[25] = {0};
    bool absorbing = true;
    while (left) {
        if (absorbing) {
            absorb_block(a, work, message);
            absorbing = next_block(&message, rate);
        }
        permute(a, work->rounds);
        if (!absorbing) {
            unsigned length = left < rate ? (unsigned)left : rate;
            write_words(out, a, MAX_RATE_WORDS, length);
            out += length;
            left -= length;
        }
    }
    trim_output(work, thread);
}

#define WORK hash_work
#define LAUNCH gemel_launch_sponge
#define KERNEL_NAME hash_sponge
#include "grid.h"
