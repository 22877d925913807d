/* Runs the driver, and the portable library beside it. The host checks every line of the output. */
#include "gemel.h"
#include "gemel_accel.h"
#include "gemel_accel_regs.h"
#include "gemel_soc.h"
#include "runtime.h"

enum { MESSAGE_BYTES = 1024 };

static gemel_accel accel;
static _Alignas(8) uint8_t message[MESSAGE_BYTES], output[MESSAGE_BYTES];
static const uint8_t *const key = message, *const iv = message + 16;

static void both_ways(void) {
    const size_t n = MESSAGE_BYTES;
    RUN("lsh-256-256 hardware", 32,
        gemel_accel_hash(&accel, GEMEL_ACCEL_LSH256, message, n, output, 32));
    RUN("lsh-256-256 software", 32, gemel_lsh(32, 256, message, n, output, NULL));
    RUN("lsh-512-512 hardware", 64,
        gemel_accel_hash(&accel, GEMEL_ACCEL_LSH512, message, n, output, 64));
    RUN("lsh-512-512 software", 64, gemel_lsh(64, 512, message, n, output, NULL));
    RUN("sha3-256 hardware", 32,
        gemel_accel_hash(&accel, GEMEL_ACCEL_SHA3_256, message, n, output, 32));
    RUN("sha3-256 software", 32, gemel_sha3(256, message, n, output, NULL));
    RUN("hight-ctr hardware", n,
        gemel_accel_hight(&accel, GEMEL_ACCEL_HIGHT_CTR, key, iv, message, output, n));
    RUN("hight-ctr software", n,
        gemel_hight(GEMEL_HIGHT_CTR, GEMEL_ENCRYPT, key, 16, iv, 8, message, output, n, NULL));
}

static void known_answers(void) {
    static const uint8_t tta_key[16] = {0x00, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77,
                                        0x88, 0x99, 0xaa, 0xbb, 0xcc, 0xdd, 0xee, 0xff};
    static const uint8_t tta_block[8] = {0x77, 0x66, 0x55, 0x44, 0x33, 0x22, 0x11, 0x00};
    RUN("empty lsh hardware", 32,
        gemel_accel_hash(&accel, GEMEL_ACCEL_LSH256, NULL, 0, output, 32));
    RUN("empty lsh software", 32, gemel_lsh(32, 256, NULL, 0, output, NULL));
    RUN("tta hardware", 8,
        gemel_accel_hight(&accel, GEMEL_ACCEL_HIGHT_ECB, tta_key, NULL, tta_block, output, 8));
    RUN("tta software", 8,
        gemel_hight(GEMEL_HIGHT_ECB, GEMEL_ENCRYPT, tta_key, 16, NULL, 0, tta_block, output, 8,
                    NULL));
}

static gemel_accel_status shake_in_odd_pieces(void) {
    gemel_accel_hash_start(&accel, GEMEL_ACCEL_SHAKE128, 339);
    for (size_t start = 0, length = 0; length < 20; start += length++)
        gemel_accel_hash_update(&accel, message + start, length);
    return gemel_accel_hash_final_bits(&accel, 0xf5, 3, output);
}

static gemel_accel_status shake_on_demand(void) {
    static const size_t lengths[] = {168, 168, 0, 1, 2, 3, 1, 7, 168, 5};
    uint8_t *next = output;
    gemel_accel_shake_start(&accel, GEMEL_ACCEL_SHAKE128);
    gemel_accel_hash_update(&accel, message, 34);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; next += lengths[i++])
        gemel_accel_shake_squeeze(&accel, next, lengths[i]);
    RUN("absorb after squeezing", 0, gemel_accel_hash_update(&accel, message, 1));
    RUN("squeeze too much", 0,
        gemel_accel_shake_squeeze(&accel, next, GEMEL_ACCEL_SHAKE_MAX_BYTES));
    return gemel_accel_shake_end(&accel);
}

static gemel_accel_status squeeze_from_half_a_state(void) {
    gemel_accel_shake_start(&accel, GEMEL_ACCEL_SHAKE256 | GEMEL_ACCEL_RESTORE);
    gemel_accel_hash_update(&accel, message, 100);
    return gemel_accel_shake_squeeze(&accel, output, 16);
}

static gemel_accel_status save_after(size_t length) {
    gemel_accel_hash_start(&accel, GEMEL_ACCEL_LSH256 | GEMEL_ACCEL_SAVE, 28);
    gemel_accel_hash_update(&accel, message, length);
    return gemel_accel_hash_final(&accel, output);
}

static gemel_accel_status finish_what_software_began(void) {
    gemel_lsh_ctx ctx;
    uint8_t saved[GEMEL_STATE_MAX_BYTES];
    size_t length;
    gemel_lsh_init(&ctx, 32, 224, NULL);
    gemel_lsh_update(&ctx, message, 128);
    gemel_lsh_export(&ctx, saved, sizeof saved, &length);

    gemel_accel_hash_start(&accel, GEMEL_ACCEL_LSH256 | GEMEL_ACCEL_RESTORE, 28);
    gemel_accel_hash_update(&accel, saved + GEMEL_STATE_HEADER_BYTES,
                            length - GEMEL_STATE_HEADER_BYTES);
    gemel_accel_hash_update(&accel, message + 128, 5);
    return gemel_accel_hash_final(&accel, output);
}

static gemel_accel_status hash_on_the_streams(void) {
    gemel_accel_hash_start(&accel, GEMEL_ACCEL_SHA3_256 | GEMEL_ACCEL_STREAM, 32);
    send_beats(message, 200, true);
    receive_beats(output, 32);
    return gemel_accel_wait(&accel);
}

static gemel_accel_status encrypt_on_the_streams(void) {
    gemel_accel_hight_start(&accel, GEMEL_ACCEL_HIGHT_CBC | GEMEL_ACCEL_STREAM, key, iv);
    send_beats(message, 8, true);
    receive_beats(output, 8);
    return gemel_accel_wait(&accel);
}

static void the_rest_of_the_driver(void) {
    const uint32_t cbc_decrypt = GEMEL_ACCEL_HIGHT_CBC | GEMEL_ACCEL_DECRYPT;
    RUN("odd pieces", 339, shake_in_odd_pieces());
    RUN("shake on demand", 523, shake_on_demand());
    RUN("squeeze from half a state", 16, squeeze_from_half_a_state());
    RUN("odd ctr", 21,
        gemel_accel_hight(&accel, GEMEL_ACCEL_HIGHT_CTR, key, iv, message + 1, output, 21));
    RUN("cbc decrypt", 24, gemel_accel_hight(&accel, cbc_decrypt, key, iv, message, output, 24));
    RUN("stream hash", 32, hash_on_the_streams());
    RUN("stream cipher", 8, encrypt_on_the_streams());
    RUN("save", 64, save_after(256));
    RUN("save inside a block", 64, save_after(100));
    RUN("restore", 28, finish_what_software_began());
}

static void misuse(void) {
    gemel_accel nothing;
    RUN("not found", 0, gemel_accel_init(&nothing, message));
    uint32_t old_map[] = {GEMEL_ACCEL_ID_VALUE, 1};
    RUN("old map", 0, gemel_accel_init(&nothing, old_map));
    RUN("no such mode", 0,
        gemel_accel_hash_start(&accel, GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, 7), 32));
    RUN("wrong length", 0, gemel_accel_hash_start(&accel, GEMEL_ACCEL_SHA3_256, 28));
    RUN("ragged ecb", 0,
        gemel_accel_hight(&accel, GEMEL_ACCEL_HIGHT_ECB, key, NULL, message, output, 9));
    RUN("no job", 0, gemel_accel_hash_update(&accel, message, 4));

    gemel_accel_enable_interrupts(&accel, GEMEL_ACCEL_STATUS_BUSY_MASK);
    report_number("interrupt when idle", interrupt_line());
    gemel_accel_hash_start(&accel, GEMEL_ACCEL_SHA3_256, 32);
    gemel_accel_hash_update(&accel, message, 7);
    report_number("interrupt when busy", interrupt_line());
    RUN("second job", 0, gemel_accel_hash_start(&accel, GEMEL_ACCEL_LSH256, 32));
    accel.max_polls = 50;
    RUN("endless job", 0, gemel_accel_wait(&accel));
    RUN("after the abort", 32,
        gemel_accel_hash(&accel, GEMEL_ACCEL_SHA3_256, "abc", 3, output, 32));
}

static void stalled_stream(void) {
    gemel_accel_hash_start(&accel, GEMEL_ACCEL_SHA3_256 | GEMEL_ACCEL_STREAM, 32);
    send_beats(message, 12, false);
    RUN("stalled stream", 0, gemel_accel_wait(&accel));
    RUN("open packet", 0, gemel_accel_hash_start(&accel, GEMEL_ACCEL_SHA3_256, 32));
    RUN("reset", 0, gemel_accel_reset(&accel));
    RUN("after the reset", 32, hash_on_the_streams());
}

/* An engine that notes a letter for each hook, and writes its output only at its third poll. */
static char calls[32];
static size_t call_count, polls;
static uint8_t in_flight[32];
static bool stalls;

static bool note(char call) {
    calls[call_count++] = call;
    return true;
}

static bool start(void *context, const void *input, size_t length, void *target, size_t room) {
    (void)context, (void)target;
    if (length % 4)
        return false;
    send_beats(input, length, !stalls);
    receive_beats(in_flight, stalls ? 0 : room);
    return note('S');
}

static bool is_busy(void *context) {
    if (++polls == 3)
        memcpy(context, in_flight, sizeof in_flight);
    return note('?') && polls < 3;
}

static void stop(void *context) {
    (void)context;
    note('X');
}

static void barrier(void *context) {
    (void)context;
    note('|');
}

static void clean(void *context, const void *memory, size_t length) {
    note(memory == message && length == 200 ? 'C' : memory == context && length == 32 ? 'c' : '!');
}

static void invalidate(void *context, void *memory, size_t length) {
    note(memory == context && length == 32 ? 'I' : '!');
}

static void hooks(void) {
    static const gemel_accel_dma dma = {output, start, is_busy, stop, barrier, clean, invalidate};
    const uint32_t job = GEMEL_ACCEL_SHA3_256 | GEMEL_ACCEL_STREAM;
    RUN("no engine", 0, gemel_accel_hash(&accel, job, message, 200, output, 32));
    gemel_accel_attach_dma(&accel, &dma);
    RUN("engine", 32, gemel_accel_hash(&accel, job, message, 200, output, 32));
    report_bytes("hooks", calls, call_count);
    call_count = 0;
    stalls = true;
    RUN("engine stalls", 32, gemel_accel_hash(&accel, job, message, 200, output, 32));
    report_bytes("hooks of a stall", calls, call_count);
    RUN("engine refuses", 0, gemel_accel_hash(&accel, job, message, 3, output, 32));
    RUN("after the refusal", 32, hash_on_the_streams());
}

int main(void) {
    for (size_t i = 0; i < MESSAGE_BYTES; i++)
        message[i] = (uint8_t)i;
    RUN("init", 0, gemel_accel_init(&accel, ACCEL_BASE));
    known_answers();
    both_ways();
    the_rest_of_the_driver();
    misuse();
    stalled_stream();
    hooks();
    return 0;
}
