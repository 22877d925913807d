/* HIGHT bit-sliced: a thread holds 32 blocks in 64 registers. Each bit of F, of a sum and of a
 * carry is one LOP3, and the unrolled rounds move nothing. */
#define THREAD_BLOCKS 32
#include "thread.h"

#define SLICE_BITS 32
#include "../simd/shared/hight/scalar_slices.h"
#include "thread_slices.h"

#define XOR3(a, b, c) TERNARY(a, b, c, A ^ B ^ C)
#define CARRY(a, b, c) TERNARY(a, b, c, (A & B) | (A & C) | (B & C))
#define BORROW(a, b, c) TERNARY(a, b, c, (~A & B) | (~A & C) | (B & C))

typedef slice key_bit;
INLINE slice spread(key_bit bit) {
    return bit;
}
#include "../simd/shared/hight/hight_bitslice_rounds.h"

/* Each bit of the schedule travels as 0 or -1. A word for each is more than a kernel's arguments
 * can hold, so the first few are bytes, which cost an instruction to widen. */
enum { KEY_BITS = 8 * HIGHT_SCHEDULE_BYTES, NARROW_BITS = 96 };

struct keys {
    int8_t narrow[NARROW_BITS];
    key_bit wide[KEY_BITS - NARROW_BITS];
};

static void expand_keys(struct keys *keys, const uint8_t *schedule) {
    for (int i = 0; i < KEY_BITS; i++) {
        int bit = -(schedule[i / 8] >> i % 8 & 1);
        if (i < NARROW_BITS)
            keys->narrow[i] = (int8_t)bit;
        else
            keys->wide[i - NARROW_BITS] = (key_bit)bit;
    }
}

/* Unrolled, this copies nothing: the rounds read the arguments themselves. */
INLINE void gather_keys(key_bit bits[KEY_BITS], const struct keys *keys) {
    UNROLL_ON_GPU for (int i = 0; i < KEY_BITS; i++) {
        bits[i] = i < NARROW_BITS ? (key_bit)keys->narrow[i] : keys->wide[i - NARROW_BITS];
    }
}

INLINE void run_thread(const struct work *work, const struct keys *keys, uint64_t thread,
                       enum gpu_operation operation) {
    struct share share = share_of(work, thread);
    if (!share.count)
        return;
    bool inverse = operation == GPU_DECRYPT;
    slice x[8][8], bytes[8];
    UNROLL for (unsigned set = 0; set < 8; set++) {
        read_slices(bytes, work, share, 4 * set, operation);
        put_set(x, set, bytes, inverse);
    }
    key_bit key_bits[KEY_BITS];
    gather_keys(key_bits, keys);
    cipher(x, key_bits, inverse);
    UNROLL for (unsigned set = 0; set < 8; set++) {
        get_set(x, set, bytes, inverse);
        write_slices(bytes, work, share, 4 * set, operation);
    }
}

#define LAUNCH gemel_launch_bitslice
#define KERNEL_NAME hight_bitslice
#include "grid.h"
