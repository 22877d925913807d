/* A thread's message and its output, as 64-bit words. A GPU loads and stores only aligned words,
 * and no byte outside a buffer is touched, so the words at a buffer's edges go a byte at a time. */
#include "../instructions.h"
#include "../launch.h"

/* What is left of a message. */
struct message {
    const uint8_t *bytes;
    uint64_t length;
    bool begun; /* so the bytes just before these may be read too */
};

INLINE struct message message_of(const struct hash_work *work, uint64_t thread) {
    uint64_t start = thread * work->length, end = start + work->length;
    if (work->starts)
        start = work->starts[thread], end = work->ends[thread];
    struct message message = {work->data + start, end - start, false};
    return message;
}

/* Moves on by a block, unless that one held the padding. */
INLINE bool next_block(struct message *message, unsigned block_bytes) {
    if (message->length < block_bytes)
        return false;
    message->bytes += block_bytes;
    message->length -= block_bytes;
    message->begun = true;
    return true;
}

/* `count` bytes, with `above` on top of them. */
INLINE uint64_t load_bytes(const uint8_t *bytes, unsigned count, uint64_t above) {
    ROLLED while (count--) {
        above = above << 8 | bytes[count];
    }
    return above;
}

/* The eight bytes that start `skew` bytes into `low`. */
INLINE uint64_t straddle(uint64_t low, uint64_t high, unsigned skew) {
    uint32_t a = (uint32_t)(low >> 32), b = (uint32_t)high, selectors = 0x3210 + skew % 4 * 0x1111;
    uint32_t first = skew < 4 ? (uint32_t)low : a, second = skew < 4 ? a : b,
             third = skew < 4 ? b : (uint32_t)(high >> 32);
    return (uint64_t)permute_bytes(second, third, selectors) << 32 |
           permute_bytes(first, second, selectors);
}

/* The next `words` words, where the message is followed by the byte `marker` and then zeros. Any
 * further words of the block's `capacity`, a constant, have no meaning. */
INLINE void read_padded(uint64_t block[], unsigned capacity, unsigned words, struct message message,
                        unsigned marker) {
    /* Aligned word k starts at byte 8k - skew, and word `last` holds the marker. */
    unsigned skew = (unsigned)((uintptr_t)message.bytes % 8), reach = 8 * words + 8;
    unsigned end = skew + (message.length < reach ? (unsigned)message.length : reach);
    unsigned last = end / 8;
    uint64_t edge = 0, low;
    if (last && last <= words)
        edge = load_bytes(message.bytes + (8 * last - skew), end % 8, marker);
    if (last && (message.begun || !skew))
        low = load_aligned(message.bytes - skew);
    else
        low = load_bytes(message.bytes, (last ? 8 : end) - skew, marker) << 8 * skew;
    UNROLL for (unsigned k = 1; k <= capacity; k++) {
        uint64_t high = k == last ? edge : 0;
        if (k < last)
            high = load_aligned(message.bytes + 8 * k - skew);
        block[k - 1] = straddle(low, high, skew);
        low = high;
    }
}

/* The first `length` bytes of up to `capacity` words. */
INLINE void write_words(uint8_t *out, const uint64_t words[], unsigned capacity, unsigned length) {
    bool aligned = (uintptr_t)out % 8 == 0;
    UNROLL for (unsigned i = 0; i < capacity; i++) {
        if (length <= 8 * i)
            break;
        if (aligned && length >= 8 * i + 8) {
            store_aligned(out + 8 * i, words[i]);
            continue;
        }
        uint64_t rest = words[i];
        ROLLED for (unsigned at = 8 * i; at < 8 * i + 8 && at < length; at++, rest >>= 8) {
            out[at] = (uint8_t)rest;
        }
    }
}

/* A digest may end within a byte. */
INLINE void trim_output(const struct hash_work *work, uint64_t thread) {
    if (work->last_byte_mask != 0xff)
        work->out[(thread + 1) * work->output_length - 1] &= (uint8_t)work->last_byte_mask;
}
