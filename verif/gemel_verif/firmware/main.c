/* Runs the driver, and the portable library beside it. The host checks every line of the output. */
#include "gemel.h"
#include "gemel_accel.h"
#include "runtime.h"

enum { MESSAGE_BYTES = 1024 };

static gemel_accel accel;
static _Alignas(8) uint8_t message[MESSAGE_BYTES], output[MESSAGE_BYTES];
static const uint8_t *const key = message, *const iv = message + 16;

/* Reports a call's status, cycles and output. */
#define RUN(name, output_length, call)                                                             \
    do {                                                                                           \
        memset(output, 0xee, (output_length));                                                     \
        const uint32_t before = cycles();                                                          \
        const uint32_t status = (call);                                                            \
        const uint32_t elapsed = cycles() - before;                                                \
        report_number(name " status", status);                                                     \
        report_number(name " cycles", elapsed);                                                    \
        report_bytes(name, output, output_length);                                                 \
    } while (0)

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
    move_packets(message, 200, output, 32);
    return gemel_accel_wait(&accel);
}

static gemel_accel_status encrypt_on_the_streams(void) {
    gemel_accel_hight_start(&accel, GEMEL_ACCEL_HIGHT_CBC | GEMEL_ACCEL_STREAM, key, iv);
    move_packets(message, 8, output, 8);
    return gemel_accel_wait(&accel);
}

static void the_rest_of_the_driver(void) {
    const uint32_t cbc_decrypt = GEMEL_ACCEL_HIGHT_CBC | GEMEL_ACCEL_DECRYPT;
    RUN("odd pieces", 339, shake_in_odd_pieces());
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

int main(void) {
    for (size_t i = 0; i < MESSAGE_BYTES; i++)
        message[i] = (uint8_t)i;
    RUN("init", 0, gemel_accel_init(&accel, ACCEL_BASE));
    known_answers();
    both_ways();
    the_rest_of_the_driver();
    misuse();
    return 0;
}
