/* A `word` of WORD_BITS for one message, in a general register. vector_words.h is its twin.
 *
 * Needs:   WORD_BITS, which is 8, 16, 32 or 64.
 * Defines: word, WORD_BYTES, WORDS_A_LOAD, rotl, load_state, store_state, load_word and
 *          load_words. */
#include "tuning.h"

#if WORD_BITS == 8
typedef uint8_t word;
#elif WORD_BITS == 16
typedef uint16_t word;
#elif WORD_BITS == 32
typedef uint32_t word;
#else
typedef uint64_t word;
#endif

enum { WORD_BYTES = WORD_BITS / 8, WORDS_A_LOAD = 1 };

INLINE word rotl(word x, unsigned n) {
    return (word)(x << n | x >> (WORD_BITS - n) % WORD_BITS);
}

INLINE word load_state(const uint8_t *state, size_t i) {
    return (word)load_le(state + i * WORD_BYTES, WORD_BYTES);
}

INLINE void store_state(uint8_t *state, size_t i, word x) {
    store_le(state + i * WORD_BYTES, x, WORD_BYTES);
}

INLINE word load_word(const uint8_t *const blocks[], size_t offset) {
    return load_state(blocks[0] + offset, 0);
}

INLINE void load_words(word out[WORDS_A_LOAD], const uint8_t *const blocks[], size_t offset) {
    out[0] = load_word(blocks, offset);
}
