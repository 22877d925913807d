/* The firmware that the ROM boots. It tries each kind of job, and the host checks every line. */
#include <generated/csr.h>
#include <generated/mem.h>
#include <irq.h>

#include "gemel.h"
#include "gemel_accel_litex.h"
#include "gemel_subsystem.h"
#include "runtime.h"

enum { HASHED_BYTES = 16384, ENCRYPTED_BYTES = 2048, GUARD_BYTES = 3 };

/* In a system with no DMA engine, the same jobs go through the registers. */
#ifdef GEMEL_MEMORIES
static const uint32_t DMA = GEMEL_ACCEL_STREAM;
#else
static const uint32_t DMA = 0;
#endif

static gemel_accel accel;
static _Alignas(16) uint8_t message[HASHED_BYTES], output[HASHED_BYTES];
static const uint8_t *const key = message + 100, *const iv = message + 200;

static const uint32_t HMAC = GEMEL_ACCEL_LSH256 | GEMEL_ACCEL_HMAC;

static bool has(uint32_t capability) {
    return accel.capabilities & capability;
}

static gemel_accel_status hash(uint32_t job) {
    return gemel_accel_hash(&accel, job, message, HASHED_BYTES, output, 32);
}

static gemel_accel_status encrypt(uint32_t job) {
    return gemel_accel_hight(&accel, job, key, iv, message, output, ENCRYPTED_BYTES);
}

static uint32_t warm_cycles;

/* Times the second of two calls, which finds the driver in the CPU's caches. */
__attribute__((noinline)) static uint32_t twice(gemel_accel_status (*call)(uint32_t),
                                                uint32_t job) {
    uint32_t failures = 0;
    for (volatile int pass = 0; pass < 2; pass++) {
        const uint32_t before = cycles();
        failures |= call(job);
        warm_cycles = cycles() - before;
    }
    return failures;
}

#define TIME(name, output_length, call, job)                                                       \
    do {                                                                                           \
        RUN(name " registers", output_length, call(job));                                          \
        if (!DMA)                                                                                  \
            break;                                                                                 \
        flush_cpu_icache();                                                                        \
        flush_cpu_dcache();                                                                        \
        RUN(name " cold", output_length, call((job) | DMA));                                       \
        RUN(name " twice", output_length, twice(call, (job) | DMA));                               \
        report_number(name " warm cycles", warm_cycles);                                           \
    } while (0)

static void time_the_hardware(void) {
    TIME("lsh-256-256", 32, hash, GEMEL_ACCEL_LSH256);
    if (has(GEMEL_ACCEL_CAPABILITIES_HMAC_MASK))
        TIME("hmac-lsh-256-256", 32, hash, HMAC | GEMEL_ACCEL_LOADED_KEY);
    TIME("sha3-256", 32, hash, GEMEL_ACCEL_SHA3_256);
    TIME("hight-ctr", ENCRYPTED_BYTES, encrypt, GEMEL_ACCEL_HIGHT_CTR);
}

static void time_the_software(void) {
#ifdef WITH_LIBRARY
    RUN("lsh-256-256 software", 32, gemel_lsh(32, 256, message, HASHED_BYTES, output, NULL));
    RUN("hmac-lsh-256-256 software", 32,
        gemel_lsh_hmac(32, 256, message + 68, 32, message, HASHED_BYTES, output, 32, NULL));
    RUN("sha3-256 software", 32, gemel_sha3(256, message, HASHED_BYTES, output, NULL));
    RUN("hight-ctr software", ENCRYPTED_BYTES,
        gemel_hight(GEMEL_HIGHT_CTR, GEMEL_ENCRYPT, key, 16, iv, 8, message, output,
                    ENCRYPTED_BYTES, NULL));
#endif
}

/* The outputs lie end to end, with bytes between them that nothing may touch. */
static uint32_t every_alignment_and_length(void) {
    uint32_t failures = 0;
    uint8_t *next = output;
    for (size_t offset = 0; offset < 16; offset++) {
        for (size_t length = 0; length < 19; next += length++ + GUARD_BYTES)
            failures |= gemel_accel_hight(&accel, GEMEL_ACCEL_HIGHT_CTR | DMA, key, iv,
                                          message + offset, next, length);
    }
    return failures;
}

static uint32_t hashes_around_a_block(void) {
    uint32_t failures = 0;
    uint8_t *next = output;
    for (size_t length = 126; length < 138; length++, next += 28 + 37 + GUARD_BYTES) {
        const uint8_t *const data = message + length;
        failures |= gemel_accel_hash(&accel, GEMEL_ACCEL_LSH256 | DMA, data, length, next, 28);
        failures |=
            gemel_accel_hash(&accel, GEMEL_ACCEL_SHAKE256 | DMA, data, length, next + 28, 37);
    }
    return failures;
}

static gemel_accel_status decrypt_in_place(void) {
    memcpy(output, message, 401);
    return gemel_accel_hight(&accel, GEMEL_ACCEL_HIGHT_ECB | GEMEL_ACCEL_DECRYPT | DMA, key, NULL,
                             output + 1, output + 1, 400);
}

static gemel_accel_status shake_block_by_block(void) {
    gemel_accel_shake_start(&accel, GEMEL_ACCEL_SHAKE128);
    gemel_accel_hash_update(&accel, message, 34);
    for (size_t block = 0; block < 3; block++)
        gemel_accel_shake_squeeze(&accel, output + 168 * block, 168);
    return gemel_accel_shake_end(&accel);
}

static volatile bool has_ended;
static volatile gemel_accel_status ending;

__attribute__((interrupt("machine"), aligned(4))) static void on_interrupt(void) {
    if (irq_pending() & 1u << GEMEL_INTERRUPT) {
        ending = gemel_accel_wait(&accel);
        has_ended = true;
    }
}

static gemel_accel_status hash_by_interrupt(size_t length, size_t output_length) {
    enum { EXTERNAL_INTERRUPTS = 1 << 11 };
    __asm__ volatile("csrw mtvec, %0; csrs mie, %1"
                     :
                     : "r"(on_interrupt), "r"(EXTERNAL_INTERRUPTS));
    irq_setmask(1u << GEMEL_INTERRUPT);
    irq_setie(1);
    gemel_accel_enable_interrupts(&accel, GEMEL_ACCEL_STATUS_DONE_MASK);

    has_ended = false;
    gemel_accel_hash_start(&accel, GEMEL_ACCEL_SHAKE128 | DMA, output_length);
    gemel_accel_transfer(&accel, message, length, output);
    while (!has_ended) {
    }

    gemel_accel_enable_interrupts(&accel, 0);
    irq_setie(0);
    return ending;
}

static gemel_accel_status reset_during_a_transfer(void) {
    gemel_accel_hight_start(&accel, GEMEL_ACCEL_HIGHT_CTR | DMA, key, iv);
    gemel_accel_transfer(&accel, message + 3, 1000, output + 5);
    return gemel_accel_reset(&accel);
}

static gemel_accel_status save_inside_a_block(void) {
    gemel_accel_hash_start(&accel, GEMEL_ACCEL_LSH256 | GEMEL_ACCEL_SAVE | DMA, 32);
    gemel_accel_transfer(&accel, message, 100, output);
    return gemel_accel_wait(&accel);
}

/* Each job has a buffer that is not all in memory. The output is a status for each. */
static gemel_accel_status buffers_that_lead_nowhere(void) {
    uint8_t *const nowhere = (uint8_t *)0x20000000, *const last = (uint8_t *)UINTPTR_MAX;
    uint8_t *const end = (uint8_t *)(MAIN_RAM_BASE + MAIN_RAM_SIZE - 99);
    uint8_t *const buffers[] = {nowhere, end, last, (uint8_t *)CSR_BASE}, *status = output;
    const uint32_t job = GEMEL_ACCEL_HIGHT_CTR | DMA;
    for (size_t i = 0; i < 4; i++) {
        *status++ = (uint8_t)gemel_accel_hight(&accel, job, key, iv, buffers[i], output + 99, 100);
        *status++ = (uint8_t)gemel_accel_hight(&accel, job, key, iv, message, buffers[i], 100);
    }
    return gemel_accel_hash(&accel, GEMEL_ACCEL_LSH256 | DMA, message, 100, nowhere, 32);
}

/* The output is what the mailbox holds after a short plaintext went through it. */
static gemel_accel_status look_into_the_mailbox(void) {
    const gemel_accel_status status = gemel_accel_hight(
        &accel, GEMEL_ACCEL_HIGHT_CTR | GEMEL_ACCEL_DECRYPT | DMA, key, iv, message, output, 61);
#ifdef GEMEL_MAILBOX_BASE
    memcpy(output, (const void *)GEMEL_MAILBOX_BASE, 64);
#endif
    return status;
}

static gemel_accel_status outlast_the_polls(void) {
    accel.max_polls = 8;
    return hash(GEMEL_ACCEL_SHA3_256 | DMA);
}

/* Its part for HIGHT is `key`. It is given in two shares. */
static gemel_accel_status load_the_key(void) {
    gemel_accel_key share;
    for (size_t i = 0; i < sizeof share; i++)
        ((uint8_t *)&share)[i] = message[68 + i] ^ message[i];
    return gemel_accel_load_key(&accel, &share, (const gemel_accel_key *)message,
                                GEMEL_ACCEL_MAY_SIGN | GEMEL_ACCEL_MAY_VERIFY |
                                    GEMEL_ACCEL_MAY_ENCRYPT);
}

/* The output is the tag, and then a status for each way to check it: right, and wrong. */
static uint32_t sign_in_pieces_and_verify(uint32_t job) {
    uint32_t failures = gemel_accel_customize(&accel, "gemel", 5);
    failures |= gemel_accel_hash_start(&accel, job | DMA, 32);
    for (size_t at = 0, length = 0; length < 20; at += length++)
        failures |= gemel_accel_hash_update(&accel, message + at, length);
    failures |= gemel_accel_hash_final(&accel, output);
    for (size_t way = 0; way < 4; way++)
        output[32 + way] = (uint8_t)gemel_accel_verify(&accel, way % 2 ? job | DMA : job, message,
                                                       190 - way / 2, output, 32);
    return failures;
}

static gemel_accel_status encrypt_in_pieces(void) {
    const gemel_accel_piece pieces[] = {
        {message, output + 40, 3},     {NULL, NULL, 0},
        {message + 3, output + 1, 1},  {message + 4, output + 50, 70},
        {message + 74, output + 9, 6}, {NULL, NULL, 0}};
    return gemel_accel_hight_pieces(&accel, GEMEL_ACCEL_HIGHT_CTR | GEMEL_ACCEL_LOADED_KEY, NULL,
                                    iv, pieces, 6);
}

/* The output is a status for each. A piece of a hash is not looked up in the map, so the bus
 * refuses it. */
static gemel_accel_status try_what_is_not_allowed(uint32_t mac) {
    const uint32_t job = mac | GEMEL_ACCEL_LOADED_KEY,
                   inverse = GEMEL_ACCEL_HIGHT_ECB | GEMEL_ACCEL_DECRYPT;
    uint8_t *status = output, tag[32] = {0};
    *status++ =
        (uint8_t)gemel_accel_verify(&accel, mac | GEMEL_ACCEL_PORT_KEY, message, 8, tag, 32);
    *status++ = (uint8_t)gemel_accel_verify_final(&accel);
    *status++ = (uint8_t)gemel_accel_verify(&accel, job, message, 8, tag, 15);
    *status++ = (uint8_t)gemel_accel_hash(&accel, mac, message, 8, tag, 32);
    *status++ = (uint8_t)gemel_accel_hight(&accel, inverse | GEMEL_ACCEL_LOADED_KEY, NULL, NULL,
                                           tag, tag, 8);
    gemel_accel_verify_start(&accel, job | DMA, tag, 32);
    *status++ = (uint8_t)gemel_accel_hash_update(&accel, (const void *)0x20000000, 8);
    *status++ = (uint8_t)gemel_accel_verify_final(&accel);

    const uint32_t uses = GEMEL_ACCEL_MAY_VERIFY | GEMEL_ACCEL_SECURE_ONLY | GEMEL_ACCEL_LOCKED;
    *status++ = (uint8_t)gemel_accel_restrict_key(&accel, GEMEL_ACCEL_LOADED_KEY, uses);
    gemel_accel_claim(&accel);
    gemel_accel_restrict_key(&accel, GEMEL_ACCEL_LOADED_KEY, uses);
    *status++ = (uint8_t)load_the_key();
    *status++ = (uint8_t)gemel_accel_hash(&accel, job, message, 8, tag, 32);
    *status++ = (uint8_t)gemel_accel_verify(&accel, job, message, 8, tag, 32);
    const gemel_accel_status released = gemel_accel_release(&accel);
    *status++ = (uint8_t)gemel_accel_wait(&accel);
    *status++ = (uint8_t)gemel_accel_verify(&accel, job, message, 8, tag, 32);
    return released;
}

static void use_the_keys(void) {
    const uint32_t mac = has(GEMEL_ACCEL_CAPABILITIES_KMAC_MASK) ? GEMEL_ACCEL_KMAC256 : HMAC;
    RUN("mac", 36, sign_in_pieces_and_verify(mac | GEMEL_ACCEL_LOADED_KEY));
    RUN("pieces", 124, encrypt_in_pieces());
    RUN("not allowed", 13, try_what_is_not_allowed(mac));
}

int main(void) {
    for (uint32_t i = 0; i < HASHED_BYTES; i++)
        message[i] = (uint8_t)(i * 2654435761u >> 24);
    RUN("init", 0, gemel_accel_init_litex(&accel));
    if (DMA)
        RUN("load", 0, load_the_key());
    time_the_hardware();
    time_the_software();
    RUN("alignments", 16 * (171 + 19 * GUARD_BYTES), every_alignment_and_length());
    RUN("lengths", 12 * (28 + 37 + GUARD_BYTES), hashes_around_a_block());
    RUN("in place", 401, decrypt_in_place());
    RUN("shake", 3 * 168, shake_block_by_block());
    if (DMA) {
        RUN("reset", 1010, reset_during_a_transfer());
        RUN("interrupt", 333, hash_by_interrupt(5000, 333));
        RUN("early interrupt", 1, hash_by_interrupt(0, 1));
        RUN("failure", 70, save_inside_a_block());
        RUN("nowhere", 8, buffers_that_lead_nowhere());
        RUN("mailbox", 64, look_into_the_mailbox());
        use_the_keys();
        RUN("long job", 32, outlast_the_polls());
    }
    return 0;
}
