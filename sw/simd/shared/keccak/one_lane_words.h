/* A 64-bit `word` for one message, in the low half of a vector register: there are 32 of those, so
 * Keccak's whole state fits, and they have fused logic that the general registers lack.
 *
 * Needs:   a vector.h with 16-byte vectors.
 * Defines: word, WORD_BYTES, WORDS_A_LOAD, rotl, load_state, store_state, load_word and
 *          load_words. */

typedef u64v word;
enum { WORD_BYTES = 8, WORDS_A_LOAD = 1 };

INLINE word rotl(word x, unsigned n) {
    return rotl64(x, n);
}
INLINE word load_state(const uint8_t *state, size_t i) {
    return (word){load_le(state + 8 * i, 8)};
}
INLINE void store_state(uint8_t *state, size_t i, word x) {
    store_le(state + 8 * i, x[0], 8);
}

INLINE word load_word(const uint8_t *const blocks[], size_t offset) {
    return load_state(blocks[0] + offset, 0);
}

INLINE void load_words(word out[WORDS_A_LOAD], const uint8_t *const blocks[], size_t offset) {
    out[0] = load_word(blocks, offset);
}
