/* A `word` of WORD_BITS for several messages, one in each element of a vector.
 *
 * Needs:   WORD_BITS, which is 32 or 64; an instruction set's vector.h.
 * Defines: word, WORD_BYTES, WORDS_A_LOAD, LANES, rotl, load_state, store_state, load_words and,
 *          for 64 bits, load_word. */

#if WORD_BITS == 32
typedef u32v word;
INLINE word rotl(word x, unsigned n) {
    return rotl32(x, n);
}
#else
typedef u64v word;
INLINE word rotl(word x, unsigned n) {
    return rotl64(x, n);
}
#endif

enum {
    WORD_BYTES = WORD_BITS / 8,
    LANES = VECTOR_BYTES / WORD_BYTES,
    WORDS_A_LOAD = 16 / WORD_BYTES
};

INLINE word load_state(const uint8_t *state, size_t i) {
    return (word)load_vector(state + i * VECTOR_BYTES);
}

INLINE void store_state(uint8_t *state, size_t i, word x) {
    store_vector(state + i * VECTOR_BYTES, (u8v)x);
}

/* The next 16 bytes of each message. The loads put messages in the right rows, which leaves a
 * transposition within each row. */
INLINE void load_words(word out[WORDS_A_LOAD], const uint8_t *const blocks[], size_t offset) {
    u8v in[WORDS_A_LOAD];
    UNROLL for (int i = 0; i < WORDS_A_LOAD; i++) {
        in[i] = load_rows(blocks + i, WORDS_A_LOAD, offset);
    }
#if WORD_BITS == 32
    u8v low01 = zip_low(in[0], in[1], 4), high01 = zip_high(in[0], in[1], 4);
    u8v low23 = zip_low(in[2], in[3], 4), high23 = zip_high(in[2], in[3], 4);
    out[0] = (word)zip_low(low01, low23, 8);
    out[1] = (word)zip_high(low01, low23, 8);
    out[2] = (word)zip_low(high01, high23, 8);
    out[3] = (word)zip_high(high01, high23, 8);
#else
    out[0] = (word)zip_low(in[0], in[1], 8);
    out[1] = (word)zip_high(in[0], in[1], 8);
#endif
}

#if WORD_BITS == 64
INLINE word load_word(const uint8_t *const blocks[], size_t offset) {
    word x = {0};
    UNROLL for (int k = 0; k < LANES; k++) {
        x[k] = load_le(blocks[k] + offset, 8);
    }
    return x;
}
#endif
