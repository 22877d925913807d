/* `gemel_cuda_time BYTES` times the GPU back ends, and compares what it timed with the CPU's
 * result. It prints the GPU's name, and then lines of: table, row, column and figure. */
#include "harness.h"

#include <time.h>

enum { REPEATS = 5, HIGHT_SHARE = 4 /* HIGHT takes a quarter of the bytes */ };

const char *subject = "cuda";
static size_t total;
static uint8_t *host_data, *device_data;

static double now(void) {
    struct timespec t;
    MUST(!cudaDeviceSynchronize());
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

/* Sets `best` to the least seconds that `succeeds`, an expression, takes with all that it queues.
 */
#define TIME(best, repeats, succeeds)                                                              \
    for (int repeat = 0; repeat < (repeats); repeat++) {                                           \
        double start = now();                                                                      \
        MUST(succeeds);                                                                            \
        double seconds = now() - start;                                                            \
        best = repeat && best < seconds ? best : seconds;                                          \
    }

static void print_rate(const char *table, const char *row, const char *column, size_t amount,
                       double seconds) {
    printf("%s\t%s\t%s\t%f\n", table, row, column, (double)amount / seconds / 1e9);
}

/* Clearing the output keeps one route's result from passing for the next one's. */
static void compare_and_clear(enum memory_kind kind, uint8_t *out, const uint8_t *expected,
                              size_t length) {
    MUST(kind == DEVICE_MEMORY ? holds(out, expected, length) : !memcmp(out, expected, length));
    if (kind == DEVICE_MEMORY)
        MUST(!cudaMemsetAsync(out, 0, length, NULL));
    else
        memset(out, 0, length);
}

static const char *const places[] = {"ordinary memory", "pinned memory", "on the device"};

static bool update(gemel_hight_ctx ctx, enum memory_kind kind, const void *in, void *out,
                   size_t length) {
    return kind == DEVICE_MEMORY ? !gemel_hight_update_device(&ctx, in, out, length, NULL)
                                 : !gemel_hight_update(&ctx, in, out, length);
}

/* The host's link is timed both ways at once, as the library uses it. */
static void time_copies(uint8_t *const in[], uint8_t *const out[], size_t length) {
    void *up, *down;
    double best = 0;
    MUST(!gemel_device_stream_create(&up) && !gemel_device_stream_create(&down));
    uint8_t *from = in[DEVICE_MEMORY], *to = out[DEVICE_MEMORY];
    TIME(best, REPEATS, !cudaMemcpyAsync(to, from, length, cudaMemcpyDefault, NULL));
    print_rate("hight", "a plain copy", places[DEVICE_MEMORY], 8 * length, best);
    TIME(best, REPEATS,
         !cudaMemcpyAsync(from, in[SHARED_WITH_HOST], length, cudaMemcpyDefault, up) &&
             !cudaMemcpyAsync(out[SHARED_WITH_HOST], to, length, cudaMemcpyDefault, down));
    print_rate("hight", "a plain copy", places[SHARED_WITH_HOST], 8 * length, best);
    MUST(!gemel_device_stream_destroy(up) && !gemel_device_stream_destroy(down));
}

/* What a call costs, from which follows the size that pays. */
static void time_short_updates(uint8_t *const in[], uint8_t *const out[], const uint8_t *expected,
                               size_t most) {
    for (size_t length = 4096; length <= smaller(most, 16 << 20); length *= 16) {
        for (int kind = DEVICE_MEMORY; kind >= -1; kind--) {
            enum memory_kind place = kind < 0 ? ORDINARY_MEMORY : (enum memory_kind)kind;
            gemel_hight_ctx ctx = context(GPU_CTR, key, 0, kind < 0 ? NULL : "cuda");
            double best = 0;
            TIME(best, 4 * REPEATS, update(ctx, place, in[place], out[place], length));
            compare_and_clear(place, out[place], expected, length);
            printf("calls\t%zu KiB\t%s\t%f\n", length >> 10,
                   kind < 0 ? "one CPU core" : places[place], 1e6 * best);
        }
    }
}

static void time_hight(void) {
    static const char *const modes[] = {"ECB encryption", "ECB decryption", "CTR"};
    size_t length = total / HIGHT_SHARE;
    uint8_t *in[] = {host_data, duplicate(SHARED_WITH_HOST, host_data, length), device_data};
    uint8_t *out[3], *expected = allocate(ORDINARY_MEMORY, length);
    for (enum memory_kind kind = ORDINARY_MEMORY; kind <= DEVICE_MEMORY; kind++)
        out[kind] = allocate(kind, length);
    time_copies(in, out, length);
    for (enum gpu_operation operation = GPU_ENCRYPT; operation <= GPU_CTR; operation++) {
        char row[64];
        double best = 0;
        gemel_hight_ctx ctx = context(operation, key, 0, NULL);
        TIME(best, 3, update(ctx, ORDINARY_MEMORY, host_data, expected, length));
        snprintf(row, sizeof row, "%s, one CPU core", modes[operation]);
        print_rate("hight", row, places[ORDINARY_MEMORY], 8 * length, best);
        for (enum gpu_method method = 0; method < GPU_METHODS; method++) {
            ctx = context(operation, key, 0, subject = backends[method]);
            snprintf(row, sizeof row, "%s, %s", modes[operation], subject);
            /* From the host, the copies set the pace whatever the kernel. */
            for (int kind = DEVICE_MEMORY; kind >= (method ? DEVICE_MEMORY : 0); kind--) {
                TIME(best, REPEATS, update(ctx, kind, in[kind], out[kind], length));
                compare_and_clear(kind, out[kind], expected, length);
                print_rate("hight", row, places[kind], 8 * length, best);
            }
        }
    }
    time_short_updates(in, out, expected, length);
    for (enum memory_kind kind = ORDINARY_MEMORY; kind <= DEVICE_MEMORY; kind++)
        release(kind, out[kind]);
    release(SHARED_WITH_HOST, in[SHARED_WITH_HOST]), free(expected);
}

/* The CPU hashes the first and the last of these many messages, which takes long enough. */
enum { COMPARED = 1 << 15 };

/* `host` describes the same messages as `device`. Gives the CPU's seconds for a message. */
static double time_messages(const struct function *f, const char *column,
                            gemel_device_messages device, gemel_device_messages host) {
    size_t count = device.count, some = smaller(count, COMPARED), row = device.length / count;
    uint8_t *out = allocate(DEVICE_MEMORY, count * f->output_length);
    uint8_t *expected = allocate(ORDINARY_MEMORY, some * f->output_length);
    double best = 0, cpu = 0;
    MUST(!cudaMemsetAsync(out, 0, count * f->output_length, NULL));
    TIME(best, REPEATS, !hash_on_gpu(f, &device, out));
    for (size_t end = 0, first = 0; end < 2; end++, first = count - some) {
        gemel_device_messages part = {host_data + first * row, some * row, some, NULL, NULL};
        if (host.starts)
            part = (gemel_device_messages){host_data, total, some, host.starts + first,
                                           host.ends + first};
        TIME(cpu, 2, (hash_on_cpu(f, &part, expected), true));
        MUST(holds(out + first * f->output_length, expected, some * f->output_length));
    }
    print_rate("hashes", f->name, column, device.length, best);
    release(DEVICE_MEMORY, out), free(expected);
    return cpu / (double)some;
}

static double time_rows(const struct function *f, const char *column, size_t length) {
    gemel_device_messages rows = {device_data, total / length * length, total / length, NULL, NULL};
    return time_messages(f, column, rows, rows);
}

/* Messages end to end, with random lengths. */
static void time_mixed_lengths(const struct function *f) {
    uint64_t *offsets = (uint64_t *)allocate(ORDINARY_MEMORY, total / 256 + 64);
    size_t count = 0;
    for (offsets[0] = 0; offsets[count] + 4096 <= total && count < total / 2048; count++)
        offsets[count + 1] = offsets[count] + load_le(host_data + 2 * count, 2) % 4096;
    uint64_t *listed = (uint64_t *)duplicate(DEVICE_MEMORY, offsets, 8 * (count + 1));
    time_messages(f, "0 to 4 KiB",
                  (gemel_device_messages){device_data, offsets[count], count, listed, listed + 1},
                  (gemel_device_messages){host_data, offsets[count], count, offsets, offsets + 1});
    release(DEVICE_MEMORY, listed), free(offsets);
}

static void time_hashes(void) {
    static const struct function functions[] = {
        {"LSH-256", 32, 32, {.digest_bits = 256}},
        {"LSH-512", 64, 64, {.digest_bits = 512}},
        {"SHA3-256", 32, 0, {1600, 136, 24, 0x06, 256}},
        {"SHA3-512", 64, 0, {1600, 72, 24, 0x06, 512}},
        {"SHAKE128", 32, 0, {1600, 168, 24, 0x1f, 0}},
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        const struct function *f = &functions[i];
        subject = f->name;
        time_rows(f, "64 B", 64);
        time_rows(f, "1,001 B", 1001);
        double cpu = time_rows(f, "4 KiB", 4096);
        time_mixed_lengths(f);
        print_rate("hashes", f->name, "one CPU core, 4 KiB", 4096, cpu);
    }
}

static bool kt_on_gpu(unsigned bits, size_t length, uint8_t digest[32]) {
    gemel_kt_ctx ctx;
    return !gemel_kt_init(&ctx, bits, NULL) &&
           !gemel_kt_update_device(&ctx, device_data, length, NULL) &&
           !gemel_kt_final(&ctx, digest, 32);
}

static void time_kt(unsigned bits) {
    subject = bits == 128 ? "KT128" : "KT256";
    double best = 0, cpu = 0;
    for (int shift = 12; shift >= 0; shift -= 4) {
        size_t length = total >> shift;
        uint8_t expected[32], got[32];
        char column[32];
        TIME(cpu, 1, !gemel_kt(bits, NULL, 0, host_data, length, expected, 32, NULL));
        TIME(best, REPEATS, kt_on_gpu(bits, length, got));
        MUST(!memcmp(got, expected, 32));
        snprintf(column, sizeof column, "%g MiB", (double)length / (1 << 20));
        print_rate("kt", subject, column, length, best);
    }
    print_rate("kt", subject, "one CPU core", total, cpu);
}

int main(int argc, char **argv) {
    MUST(argc == 2 && (total = strtoull(argv[1], NULL, 10)) >= 1 << 16 && total % 32 == 0);
    require_gpu();
    struct cudaDeviceProp gpu;
    MUST(!cudaGetDeviceProperties(&gpu, 0));
    puts(gpu.name);
    host_data = random_bytes(total);
    device_data = duplicate(DEVICE_MEMORY, host_data, total);
    time_hight();
    time_hashes();
    time_kt(128);
    time_kt(256);
    return 0;
}
