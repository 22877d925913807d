/* HIGHT bit-sliced: a thread holds 32 blocks in 64 registers. Each bit of F, of a sum and of a
 * carry is one LOP3, and the rounds move nothing. */
#define THREAD_BLOCKS 32
#include "thread.h"

#define SLICE_BITS 32
#include "../../simd/shared/hight/scalar_slices.h"
#include "thread_slices.h"

#define XOR3(a, b, c) TERNARY(a, b, c, A ^ B ^ C)
#define CARRY(a, b, c) TERNARY(a, b, c, (A & B) | (A & C) | (B & C))
#define BORROW(a, b, c) TERNARY(a, b, c, (~A & B) | (~A & C) | (B & C))

typedef slice key_bit;
INLINE slice spread(key_bit bit) {
    return bit;
}
#include "../../simd/shared/hight/hight_bitslice_rounds.h"

/* Each bit of the schedule travels as 0 or -1. */
struct keys {
    key_bit bits[8 * HIGHT_SCHEDULE_BYTES];
};

static void expand_keys(struct keys *keys, const uint8_t *schedule) {
    for (int i = 0; i < 8 * HIGHT_SCHEDULE_BYTES; i++)
        keys->bits[i] = (key_bit) - (schedule[i / 8] >> i % 8 & 1);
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
    cipher(x, keys->bits, inverse);
    /* CTR loads its data ahead, since the compiler cannot move a load above a store that may
     * alias it. Once loaded, that data is read and written as ECB's is. */
    UNROLL for (unsigned half = 0; half < 2; half++) {
        uint64_t data[16];
        UNROLL for (unsigned j = 0; j < 16; j++) {
            data[j] =
                operation == GPU_CTR ? cipher_input(work, share, 16 * half + j, GPU_ENCRYPT) : 0;
        }
        UNROLL for (unsigned set = 0; set < 4; set++) {
            get_set(x, 4 * half + set, bytes, inverse);
            transpose_bytes(bytes);
            UNROLL for (unsigned i = 0; i < 4; i++) {
                uint64_t block = ((uint64_t)bytes[i + 4] << 32 | bytes[i]) ^ data[4 * set + i];
                cipher_output(work, share, 16 * half + 4 * set + i, GPU_ENCRYPT, block);
            }
        }
    }
}

#define LAUNCH gemel_launch_bitslice
#define KERNEL_NAME hight_bitslice
#include "grid.h"
