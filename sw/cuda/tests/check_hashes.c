#include "harness.h"

static const struct function functions[] = {
    {"LSH-256", 32, 32, {.digest_bits = 256}},
    {"LSH-256-93", 12, 32, {.digest_bits = 93}},
    {"LSH-512", 64, 64, {.digest_bits = 512}},
    {"LSH-512-385", 49, 64, {.digest_bits = 385}},
    {"SHA3-224", 28, 0, {1600, 144, 24, 0x06, 224}},
    {"SHA3-256", 32, 0, {1600, 136, 24, 0x06, 256}},
    {"SHA3-384", 48, 0, {1600, 104, 24, 0x06, 384}},
    {"SHA3-512", 64, 0, {1600, 72, 24, 0x06, 512}},
    {"SHAKE128", 2 * 168 + 1, 0, {1600, 168, 24, 0x1f, 0}},
    {"SHAKE256", 2 * 136, 0, {1600, 136, 24, 0x1f, 0}},
    {"TurboSHAKE128", 1, 0, {1600, 168, 12, 0x7f, 0}},
    {"the least sponge", 10, 0, {1600, 8, 4, 0x01, 75}},
};

/* `host` has its data and its lists in ordinary memory. The data goes to `offset` on the device. */
static void check_messages(const struct function *f, gemel_device_messages host, size_t offset,
                           enum memory_kind lists, enum memory_kind outputs) {
    size_t size = host.count * f->output_length;
    uint8_t *expected = random_bytes(size + 1), *out = duplicate(outputs, expected, size + 1);
    uint8_t *data = allocate(DEVICE_MEMORY, offset + host.length);
    copy(data + offset, host.data, host.length);
    gemel_device_messages device = {data + offset, host.length, host.count, NULL, NULL};
    if (host.starts) {
        device.starts = (uint64_t *)duplicate(lists, host.starts, 8 * host.count);
        device.ends = (uint64_t *)duplicate(lists, host.ends, 8 * host.count);
    }
    hash_on_cpu(f, &host, expected);
    MUST(!hash_on_gpu(f, &device, out) && holds(out, expected, size + 1));
    release(lists, (void *)device.starts), release(lists, (void *)device.ends);
    release(DEVICE_MEMORY, data), release(outputs, out), free(expected);
}

static void check_rows(const struct function *f, size_t count, size_t length, size_t offset,
                       enum memory_kind outputs) {
    uint8_t *data = random_bytes(count * length);
    gemel_device_messages rows = {data, count * length, count, NULL, NULL};
    check_messages(f, rows, offset, ORDINARY_MEMORY, outputs);
    free(data);
}

/* Every length below `lengths` at each of 16 alignments, as far as `count` goes. */
static void check_lists(const struct function *f, size_t count, size_t lengths,
                        enum memory_kind lists, enum memory_kind outputs) {
    uint8_t *data = random_bytes(lengths + 14);
    uint64_t *starts = (uint64_t *)allocate(ORDINARY_MEMORY, 16 * count), *ends = starts + count;
    for (size_t i = 0; i < count; i++) {
        starts[i] = i % 16;
        ends[i] = starts[i] + i / 16 % lengths;
    }
    check_messages(f, (gemel_device_messages){data, lengths + 14, count, starts, ends}, 0, lists,
                   outputs);
    free(data), free(starts);
}

static void check_function(const struct function *f) {
    size_t block = f->word_bits ? 4 * f->word_bits : f->params.rate, lengths = 2 * block + 18;
    check_lists(f, 16 * lengths, lengths, DEVICE_MEMORY, DEVICE_MEMORY);
    check_lists(f, 333, 11, ORDINARY_MEMORY, ORDINARY_MEMORY);
    check_rows(f, 0, 0, 0, DEVICE_MEMORY);
    check_rows(f, 3, 0, 0, DEVICE_MEMORY);
    check_rows(f, THREADS + 1, 4096, 0, ORDINARY_MEMORY);
    check_rows(f, THREADS - 1, 1001, 5, SHARED_WITH_HOST);
}

static void check_refusals(void) {
    const struct function *f = &functions[0];
    uint8_t *before = random_bytes(200), *device = duplicate(DEVICE_MEMORY, before, 200);
    const struct {
        gemel_device_messages messages;
        gemel_status status;
    } cases[] = {
        {{NULL, 8, 1, NULL, NULL}, GEMEL_ERROR_NULL},
        {{device, 8, 1, (uint64_t[]){0}, NULL}, GEMEL_ERROR_NULL},
        {{device, 9, 2, NULL, NULL}, GEMEL_ERROR_LENGTH},
        {{device, 0, SIZE_MAX / 2, NULL, NULL}, GEMEL_ERROR_LENGTH},
        {{device, 8, 2, (uint64_t[]){0, 4}, (uint64_t[]){4, 9}}, GEMEL_ERROR_LENGTH},
        {{device, 8, 2, (uint64_t[]){0, 5}, (uint64_t[]){4, 4}}, GEMEL_ERROR_LENGTH},
        {{device, 101, 1, NULL, NULL}, GEMEL_ERROR_OVERLAP},
        {{device, 200, 1, (uint64_t[]){131}, (uint64_t[]){140}}, GEMEL_ERROR_OVERLAP},
        {{before, 8, 1, NULL, NULL}, GEMEL_ERROR_GPU_POINTER},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        MUST(hash_on_gpu(f, &cases[i].messages, device + 100) == cases[i].status);

    static const gemel_sponge_params unusual[] = {{800, 40, 20, 1, 0},   {1600, 137, 24, 1, 0},
                                                  {1600, 176, 24, 1, 0}, {1600, 136, 22, 1, 0},
                                                  {1600, 136, 28, 1, 0}, {1600, 136, 24, 0x80, 0}};
    gemel_device_messages one = {device, 8, 1, NULL, NULL};
    for (size_t i = 0; i < sizeof unusual / sizeof *unusual; i++)
        MUST(gemel_sponge_many_device(&unusual[i], &one, device + 100, 8, NULL) ==
             GEMEL_ERROR_BACKEND_ALGORITHM);
    MUST(gemel_sponge_many_device(&functions[5].params, &one, device + 100, 31, NULL) ==
         GEMEL_ERROR_LENGTH);
    uint8_t *large = allocate(ORDINARY_MEMORY, 2 * SLOT_BYTES + 1);
    MUST(gemel_sponge_many_device(&functions[8].params, &one, large, 2 * SLOT_BYTES + 1, NULL) ==
         GEMEL_ERROR_LENGTH);
    MUST(gemel_lsh_many_device(32, 257, &one, device + 100, NULL) == GEMEL_ERROR_PARAMETER);

    gemel_kt_ctx ctx;
    MUST(!gemel_kt_init(&ctx, 128, NULL));
    MUST(gemel_kt_update_device(&ctx, before, 8, NULL) == GEMEL_ERROR_GPU_POINTER);
    MUST(!gemel_kt_customize(&ctx, NULL, 0));
    MUST(gemel_kt_update_device(&ctx, device, 8, NULL) == GEMEL_ERROR_MESSAGE_ENDED);
    MUST(holds(device, before, 200));
    free(before), free(large), release(DEVICE_MEMORY, device);
}

/* The host takes `first` bytes, the device the next `length`, and the host `last` more. */
static void check_kt(unsigned security_bits, size_t first, size_t length, size_t last) {
    size_t size = first + length + last;
    uint8_t *data = random_bytes(size), *device = duplicate(DEVICE_MEMORY, data, first + length);
    uint8_t expected[64], got[64];
    gemel_kt_ctx ctx;
    MUST(!gemel_kt(security_bits, NULL, 0, data, size, expected, 64, NULL));
    MUST(!gemel_kt_init(&ctx, security_bits, NULL) && !gemel_kt_update(&ctx, data, first));
    MUST(!gemel_kt_update_device(&ctx, device + first, length, NULL));
    MUST(!gemel_kt_update(&ctx, data + first + length, last) && !gemel_kt_final(&ctx, got, 64));
    MUST(!memcmp(got, expected, 64));
    free(data), release(DEVICE_MEMORY, device);
}

void check_hashes(void) {
    size_t count = sizeof functions / sizeof *functions;
    for (size_t i = 0; i < count; i++) {
        subject = functions[i].name;
        check_function(&functions[i]);
        printf("%s agrees with the CPU\n", subject);
    }
    subject = "more than a workspace holds";
    check_lists(&functions[count - 1], SLOT_BYTES / 8 + 5, 3, ORDINARY_MEMORY, DEVICE_MEMORY);
    check_rows(&functions[8], 2 * SLOT_BYTES / functions[8].output_length + 2, 3, 0,
               ORDINARY_MEMORY);
    subject = "bad calls";
    check_refusals();

    enum { CHUNK = GEMEL_KT_CHUNK_BYTES, EDGES = 7 };
    static const size_t edges[EDGES] = {0,         1,         CHUNK - 1,    CHUNK,
                                        CHUNK + 1, 2 * CHUNK, 5 * CHUNK + 3};
    for (unsigned bits = 128; bits <= 256; bits += 128) {
        subject = bits == 128 ? "KT128" : "KT256";
        for (size_t i = 0; i < EDGES * EDGES * 2; i++)
            check_kt(bits, edges[i % EDGES], edges[i / EDGES % EDGES], i / (EDGES * EDGES));
        if (bits == 256) /* three batches of leaves, so that the first buffer is used again */
            check_kt(bits, 0, (size_t)(PINNED_BYTES / 64 + 3) * CHUNK + 1, 0);
        printf("%s agrees with the CPU\n", subject);
    }
}
