/* The driver of gemel_accel, and of gemel_subsystem, whose own calls are in gemel_subsystem.h.
 * Freestanding C11: it needs no library, not even Gemel's.
 *
 * A wait gives up once nothing moves. A refused argument changes nothing. After
 * GEMEL_ACCEL_ERROR_TIMEOUT or _FAILED the job is aborted and its output zeroed. One handle serves
 * one thread at a time. */
#ifndef GEMEL_ACCEL_H
#define GEMEL_ACCEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gemel_accel_regs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gemel_accel_status {
    GEMEL_ACCEL_OK = 0,
    GEMEL_ACCEL_ERROR_ARGUMENT = 1,    /* a NULL pointer, or a wrong length or flag */
    GEMEL_ACCEL_ERROR_NOT_FOUND = 2,   /* no accelerator at that address, or too old a one */
    GEMEL_ACCEL_ERROR_UNSUPPORTED = 3, /* it was built without that core, mode or feature */
    GEMEL_ACCEL_ERROR_ORDER = 4,       /* a job is under way, or the call needs one */
    GEMEL_ACCEL_ERROR_TIMEOUT = 5,
    GEMEL_ACCEL_ERROR_FAILED = 6,  /* the hardware marked the output as void */
    GEMEL_ACCEL_ERROR_DENIED = 7,  /* the key is absent, locked, or not for that use */
    GEMEL_ACCEL_ERROR_MISMATCH = 8 /* the tag is wrong */
} gemel_accel_status;

#define GEMEL_ACCEL_JOB(core, mode) ((core) | (mode) << GEMEL_ACCEL_CONFIG_MODE_SHIFT)

/* A job is one algorithm, ORed with any of the flags after them. */
enum {
    GEMEL_ACCEL_LSH256 = GEMEL_ACCEL_CORE_LSH256,
    GEMEL_ACCEL_LSH512 = GEMEL_ACCEL_CORE_LSH512,
    GEMEL_ACCEL_SHA3_224 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, GEMEL_ACCEL_MODE_SHA3_224),
    GEMEL_ACCEL_SHA3_256 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, GEMEL_ACCEL_MODE_SHA3_256),
    GEMEL_ACCEL_SHA3_384 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, GEMEL_ACCEL_MODE_SHA3_384),
    GEMEL_ACCEL_SHA3_512 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, GEMEL_ACCEL_MODE_SHA3_512),
    GEMEL_ACCEL_SHAKE128 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, GEMEL_ACCEL_MODE_SHAKE128),
    GEMEL_ACCEL_SHAKE256 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, GEMEL_ACCEL_MODE_SHAKE256),
    GEMEL_ACCEL_KECCAK256 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_SHA3, GEMEL_ACCEL_MODE_KECCAK256),
    GEMEL_ACCEL_HIGHT_ECB = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_HIGHT, GEMEL_ACCEL_MODE_ECB),
    GEMEL_ACCEL_HIGHT_CBC = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_HIGHT, GEMEL_ACCEL_MODE_CBC),
    GEMEL_ACCEL_HIGHT_CTR = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CORE_HIGHT, GEMEL_ACCEL_MODE_CTR),

    GEMEL_ACCEL_DECRYPT = GEMEL_ACCEL_CONFIG_DECRYPT_MASK,
    GEMEL_ACCEL_RESTORE = GEMEL_ACCEL_CONFIG_RESTORE_MASK, /* the input starts with a state */
    GEMEL_ACCEL_SAVE = GEMEL_ACCEL_CONFIG_SAVE_MASK,       /* whole blocks in, the state out */
    GEMEL_ACCEL_STREAM = GEMEL_ACCEL_CONFIG_STREAM_MASK    /* a DMA engine moves the data */
};

/* A DMA engine on the stream ports, and what the platform needs around a transfer. The subsystem is
 * its own engine, so there every hook may be NULL. */
typedef struct gemel_accel_dma {
    void *context; /* passed to each hook */

    /* Starts to move one packet each way, and returns at once. False, with nothing started, if the
     * engine cannot take those addresses or lengths. */
    bool (*start)(void *context, const void *input, size_t input_length, void *output,
                  size_t output_length);
    /* False only once all that the engine has taken is in memory. STATUS.DONE does not say so. */
    bool (*is_busy)(void *context);
    /* Gives up both packets. The engine may stay busy for a while. */
    void (*stop)(void *context);

    /* Each of these may be NULL where the platform has no need of it. */
    void (*barrier)(void *context); /* orders accesses to memory and to devices */
    void (*clean)(void *context, const void *memory, size_t length); /* writes back the cache */
    void (*invalidate)(void *context, void *memory, size_t length);  /* drops it */
} gemel_accel_dma;

typedef struct gemel_accel {
    volatile uint32_t *registers;
    uint32_t capabilities; /* the CAPABILITIES register */
    uint32_t max_polls; /* reads of STATUS with no beat moving before a wait gives up; settable */
    /* Private. */
    uint32_t phase, held, held_bytes, job, is_transferring, reserved[3];
    size_t output_length;
    const gemel_accel_dma *dma;
    void *dma_output;
} gemel_accel;

/* Checks the identity, and resets the accelerator. `base` must be mapped as device memory. */
gemel_accel_status gemel_accel_init(gemel_accel *accel, volatile void *base);

/* Ends any job, and zeroizes the cores and the key. A stream job goes on until the DMA engine has
 * ended its packets: gemel_accel_wait tells when. */
void gemel_accel_abort(gemel_accel *accel);

/* The same at once, for when a DMA engine has stalled. It stops an attached engine; any other must
 * be stopped before the next job starts. The handle's settings and the interrupts stay. */
gemel_accel_status gemel_accel_reset(gemel_accel *accel);

/* digest_length chooses among LSH's digests (28, 32, 48 or 64), and is free for SHAKE. */
gemel_accel_status gemel_accel_hash(gemel_accel *accel, uint32_t job, const void *data,
                                    size_t length, void *digest, size_t digest_length);

/* The same in pieces. _final_bits appends 0 to 7 bits, in the hash's own bit order. With
 * GEMEL_ACCEL_SAVE, `output` gets the state: 64 bytes for LSH-256, 128 for LSH-512, else 200. */
gemel_accel_status gemel_accel_hash_start(gemel_accel *accel, uint32_t job, size_t digest_length);
gemel_accel_status gemel_accel_hash_update(gemel_accel *accel, const void *data, size_t length);
gemel_accel_status gemel_accel_hash_final(gemel_accel *accel, void *output);
gemel_accel_status gemel_accel_hash_final_bits(gemel_accel *accel, uint8_t last, unsigned bits,
                                               void *output);

/* SHAKE, with output on demand: start, give the message to gemel_accel_hash_update, squeeze any
 * lengths up to GEMEL_ACCEL_SHAKE_MAX_BYTES in all, and end. Ending zeroizes the accelerator. */
#define GEMEL_ACCEL_SHAKE_MAX_BYTES (UINT32_MAX / 32 * 4)
gemel_accel_status gemel_accel_shake_start(gemel_accel *accel, uint32_t job);
gemel_accel_status gemel_accel_shake_squeeze(gemel_accel *accel, void *output, size_t length);
gemel_accel_status gemel_accel_shake_end(gemel_accel *accel);

/* The key has 16 bytes and the IV 8, or is NULL in ECB. ECB and CBC take whole blocks. `output` is
 * `input` or does not overlap it. The accelerator is zeroized afterwards. */
gemel_accel_status gemel_accel_hight(gemel_accel *accel, uint32_t job, const void *key,
                                     const void *iv, const void *input, void *output,
                                     size_t length);

/* With GEMEL_ACCEL_STREAM, start a job with this or gemel_accel_hash_start, run the DMA engine, and
 * end with gemel_accel_wait. The key stays in the accelerator until gemel_accel_abort. */
gemel_accel_status gemel_accel_hight_start(gemel_accel *accel, uint32_t job, const void *key,
                                           const void *iv);

/* Lets the driver run a DMA engine. gemel_accel_hash and gemel_accel_hight then take
 * GEMEL_ACCEL_STREAM too. The driver keeps the pointer, until it is given NULL. */
gemel_accel_status gemel_accel_attach_dma(gemel_accel *accel, const gemel_accel_dma *dma);

/* Starts the attached engine on a stream job's whole input, and returns at once. Leave both buffers
 * alone until gemel_accel_wait or gemel_accel_reset returns. If the engine refuses, the job is
 * ended with GEMEL_ACCEL_ERROR_UNSUPPORTED. */
gemel_accel_status gemel_accel_transfer(gemel_accel *accel, const void *input, size_t length,
                                        void *output);

/* Waits for the job to end, and for a transfer's output to be in memory. It clears STATUS.DONE and
 * with it that interrupt. After a failed transfer it resets the accelerator and the engine. */
gemel_accel_status gemel_accel_wait(gemel_accel *accel);

/* Waits for any of those GEMEL_ACCEL_STATUS_..._MASK bits, or for the job to end. It changes
 * nothing, even if the job has failed. */
gemel_accel_status gemel_accel_await(gemel_accel *accel, uint32_t status_mask);

/* Hands the subsystem's DMA a piece of memory, whose length goes to the register at that offset:
 * SOURCE_BYTES, SOURCE_LAST or TARGET_BYTES. The other calls do this for you, but for a hook
 * `start`. */
static inline void gemel_accel_give_piece(volatile uint32_t *registers, uint32_t offset,
                                          uint64_t address, uint32_t length) {
    const bool is_target = offset == GEMEL_ACCEL_TARGET_BYTES_OFFSET;
    volatile uint32_t *const words =
        registers + (is_target ? GEMEL_ACCEL_TARGET_OFFSET : GEMEL_ACCEL_SOURCE_OFFSET) / 4;
    words[0] = (uint32_t)address;
    if (address >> 32)
        words[1] = (uint32_t)(address >> 32);
    registers[offset / 4] = length;
}

/* Which GEMEL_ACCEL_STATUS_..._MASK bits raise the interrupt. */
void gemel_accel_enable_interrupts(gemel_accel *accel, uint32_t status_mask);

#ifdef __cplusplus
}
#endif

#endif
