#include "harness.h"

enum { GUARD = 64 };

static const struct route {
    enum memory_kind in, out;
    size_t offset;
    bool queued;
} routes[] = {
    {DEVICE_MEMORY, DEVICE_MEMORY, 0, true},      {SHARED_WITH_HOST, SHARED_WITH_HOST, 0, false},
    {ORDINARY_MEMORY, ORDINARY_MEMORY, 1, false}, {DEVICE_MEMORY, DEVICE_MEMORY, 0, false},
    {DEVICE_MEMORY, DEVICE_MEMORY, 3, true},      {DEVICE_MEMORY, ORDINARY_MEMORY, 0, true},
    {ORDINARY_MEMORY, DEVICE_MEMORY, 0, false},
};

/* Buffers of one kind are one buffer. The guard after the data must survive, and each context must
 * go on from the right place. CTR goes in two updates, so that one starts within a block. */
static void check_case(enum gpu_operation operation, size_t length, uint64_t counter) {
    size_t cut = operation == GPU_CTR ? smaller(length, 8 + length / 8 % 8) : 0;
    bool all_routes = subject == backends[GPU_BITSLICE];
    for (size_t i = 0; i < (all_routes ? sizeof routes / sizeof *routes : 3); i++) {
        struct route r = routes[i];
        size_t size = r.offset + length + GUARD;
        uint8_t *expected = random_bytes(size), *in = duplicate(r.in, expected, size), next[2][8];
        uint8_t *out = r.in == r.out ? in : duplicate(r.out, expected, size);
        gemel_hight_ctx cpu = context(operation, key, counter, NULL),
                        gpu = context(operation, key, counter, subject);
        MUST(!gemel_hight_update(&cpu, expected + r.offset, expected + r.offset, length));
        for (size_t part = 0, at = r.offset, n = cut; part < 2; part++, at += n, n = length - n)
            MUST(r.queued ? !gemel_hight_update_device(&gpu, in + at, out + at, n, NULL)
                          : !gemel_hight_update(&gpu, in + at, out + at, n));
        MUST(holds(out, expected, size));
        MUST(!gemel_hight_update(&cpu, key, next[0], 8) &&
             !gemel_hight_update(&gpu, key, next[1], 8) && !memcmp(next[0], next[1], 8));
        if (out != in)
            release(r.out, out);
        release(r.in, in), free(expected);
    }
}

static void check_sizes(void) {
    static const size_t blocks[] = {0, 1, 3, 31, 33, 127, 129, 1023, 1025, 4095, 4097, 10007};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        check_case(GPU_ENCRYPT, 8 * blocks[i], 0);
        check_case(GPU_DECRYPT, 8 * blocks[i], 0);
        check_case(GPU_CTR, 8 * blocks[i] + (i + 5) % 8, 0x0102030405060708);
    }
    for (unsigned bytes = 1; bytes <= 8; bytes++)
        check_case(GPU_CTR, 8 * (1500 + bytes) + bytes,
                   (UINT64_MAX >> (64 - 8 * bytes)) - 111 * bytes);
    if (subject ==
        backends[GPU_TABLE]) /* more than once round the slots, on the quickest to emulate */
        check_case(GPU_CTR, SLOTS * SLOT_BYTES + 8 * 1001 + 5, UINT64_MAX - 3000000);
}

/* Streams with different keys, all queued before any is waited for. */
static void check_streams(void) {
    enum { STREAMS = 4, LENGTH = 1 << 20, SIZE = STREAMS * LENGTH };
    uint8_t *expected = random_bytes(SIZE), *device = duplicate(DEVICE_MEMORY, expected, SIZE);
    void *streams[STREAMS];
    gemel_hight_ctx contexts[STREAMS];
    for (size_t i = 0; i < STREAMS; i++) {
        uint8_t *part = expected + i * LENGTH, *own_key = part;
        gemel_hight_ctx cpu = context(GPU_CTR, own_key, 0, NULL);
        contexts[i] = context(GPU_CTR, own_key, 0, subject);
        MUST(!gemel_hight_update(&cpu, part, part, LENGTH));
        MUST(!gemel_device_stream_create(&streams[i]));
    }
    for (size_t i = 0; i < STREAMS; i++) {
        uint8_t *part = device + i * LENGTH;
        MUST(!gemel_hight_update_device(&contexts[i], part, part, LENGTH, streams[i]));
    }
    for (size_t i = 0; i < STREAMS; i++)
        MUST(!gemel_device_stream_wait(streams[i]) && !gemel_device_stream_destroy(streams[i]));
    MUST(holds(device, expected, SIZE));
    free(expected), release(DEVICE_MEMORY, device);
}

void check_hight(void) {
    for (enum gpu_method method = 0; method < GPU_METHODS; method++) {
        subject = backends[method];
        check_sizes();
        check_streams();
        printf("%s agrees with the CPU\n", subject);
    }
}
