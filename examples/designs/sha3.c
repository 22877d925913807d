/* SHA3-512, as init, update and final. -D BUG plants a bug that only a 4 GiB update shows. */
#include <stddef.h>
#include <stdint.h>

enum { DIGEST = 64, RATE = 200 - 2 * DIGEST };

struct sha3 {
    union {
        uint64_t lanes[25];
        uint8_t bytes[200]; /* on a little-endian processor */
    } state;
    unsigned used;
};

static uint64_t rotate(uint64_t x, unsigned places) {
    return x << places % 64 | x >> -places % 64;
}

static void permute(uint64_t a[25]) {
    unsigned lfsr = 1;
    for (unsigned round = 0; round < 24; round++) {
        uint64_t parity[5], b[25];
        for (unsigned x = 0; x < 5; x++)
            parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
        for (unsigned x = 0; x < 5; x++) {
            uint64_t effect = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
            for (unsigned row = 0; row < 25; row += 5)
                a[row + x] ^= effect;
        }
        b[0] = a[0];
        for (unsigned t = 1, x = 1, y = 0; t < 25; t++) {
            unsigned next = (2 * x + 3 * y) % 5;
            b[y + 5 * next] = rotate(a[x + 5 * y], t * (t + 1) / 2);
            x = y, y = next;
        }
        for (unsigned row = 0; row < 25; row += 5)
            for (unsigned x = 0; x < 5; x++)
                a[row + x] = b[row + x] ^ (~b[row + (x + 1) % 5] & b[row + (x + 2) % 5]);
        for (unsigned j = 0; j < 7; j++) {
            a[0] ^= (uint64_t)(lfsr & 1) << ((1 << j) - 1);
            lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171;
        }
    }
}

void sha3_init(struct sha3 *hash) {
    *hash = (struct sha3){0};
}

void sha3_update(struct sha3 *hash, const uint8_t *data, size_t length) {
    while (length) {
        size_t room = RATE - hash->used;
#ifdef BUG
        size_t taken = (unsigned)length + hash->used > RATE ? room : length;
#else
        size_t taken = length > room ? room : length;
#endif
        for (size_t i = 0; i < taken; i++)
            hash->state.bytes[hash->used++] ^= data[i];
        data += taken, length -= taken;
        if (hash->used == RATE) {
            permute(hash->state.lanes);
            hash->used = 0;
        }
    }
}

void sha3_final(struct sha3 *hash, uint8_t *digest) {
    hash->state.bytes[hash->used] ^= 0x06;
    hash->state.bytes[RATE - 1] ^= 0x80;
    permute(hash->state.lanes);
    for (size_t i = 0; i < DIGEST; i++)
        digest[i] = hash->state.bytes[i];
}
