/* What gemel_subsystem adds to the driver. Compile gemel_subsystem.c beside gemel_accel.c.
 *
 * The calls of gemel_accel.h take the jobs and the flags below. So gemel_accel_hash gives a MAC's
 * tag, and gemel_accel_hight takes NULL for the key when a flag names one. With GEMEL_ACCEL_STREAM,
 * gemel_accel_hash_update and _final work too: the DMA reads each piece before the call returns. */
#ifndef GEMEL_SUBSYSTEM_H
#define GEMEL_SUBSYSTEM_H

#include "gemel_accel.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GEMEL_ACCEL_CSHAKE128 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CAPABILITIES_KMAC_SHIFT, 0),
    GEMEL_ACCEL_CSHAKE256 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CAPABILITIES_KMAC_SHIFT, 1),
    GEMEL_ACCEL_KMAC128 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CAPABILITIES_KMAC_SHIFT, 2),
    GEMEL_ACCEL_KMAC256 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CAPABILITIES_KMAC_SHIFT, 3),
    GEMEL_ACCEL_KMACXOF128 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CAPABILITIES_KMAC_SHIFT, 4),
    GEMEL_ACCEL_KMACXOF256 = GEMEL_ACCEL_JOB(GEMEL_ACCEL_CAPABILITIES_KMAC_SHIFT, 5),

    GEMEL_ACCEL_HMAC = GEMEL_ACCEL_CONFIG_HMAC_MASK, /* over LSH or SHA-3 */

    /* A MAC needs one of these, and HIGHT may have one. */
    GEMEL_ACCEL_PORT_KEY = GEMEL_ACCEL_KEY_PORT << GEMEL_ACCEL_CONFIG_KEY_SHIFT,
    GEMEL_ACCEL_LOADED_KEY = GEMEL_ACCEL_KEY_LOADED << GEMEL_ACCEL_CONFIG_KEY_SHIFT
};

/* A key's uses are any of these, ORed. */
enum {
    GEMEL_ACCEL_MAY_SIGN = GEMEL_ACCEL_PORT_USES_SIGN_MASK,
    GEMEL_ACCEL_MAY_VERIFY = GEMEL_ACCEL_PORT_USES_VERIFY_MASK,
    GEMEL_ACCEL_MAY_ENCRYPT = GEMEL_ACCEL_PORT_USES_ENCRYPT_MASK, /* and run CTR either way */
    GEMEL_ACCEL_MAY_DECRYPT = GEMEL_ACCEL_PORT_USES_DECRYPT_MASK,
    GEMEL_ACCEL_SECURE_ONLY = GEMEL_ACCEL_PORT_USES_SECURE_MASK, /* only under a claim */
    GEMEL_ACCEL_LOCKED = GEMEL_ACCEL_LOADED_USES_LOCK_MASK       /* until the chip is reset */
};

/* A shorter HMAC key is padded with zeros, which changes no tag. */
typedef struct gemel_accel_key {
    uint8_t mac[32];
    uint8_t cipher[16];
} gemel_accel_key;

/* Replaces the loaded key with `key`, or with `key` XOR `mask` if that is not NULL. A masked
 * subsystem gets the two as they are, and the driver never joins them. */
gemel_accel_status gemel_accel_load_key(gemel_accel *accel, const gemel_accel_key *key,
                                        const gemel_accel_key *mask, uint32_t uses);

/* Leaves GEMEL_ACCEL_PORT_KEY or _LOADED_KEY only those of its uses that are named, and adds
 * SECURE_ONLY or LOCKED. A key with no use left is zeroed; the port's is then gone until reset. */
gemel_accel_status gemel_accel_restrict_key(gemel_accel *accel, uint32_t key, uint32_t uses);

/* The customization string of later KMAC and cSHAKE jobs, of up to 32 bytes. It is empty at first.
 */
gemel_accel_status gemel_accel_customize(gemel_accel *accel, const void *string, size_t length);

/* GEMEL_ACCEL_OK only if the tag is right, and GEMEL_ACCEL_ERROR_MISMATCH if it is wrong. An HMAC's
 * tag is a whole digest. A KMAC's has 16 to 64 bytes, and KMACXOF's cannot be verified. */
gemel_accel_status gemel_accel_verify(gemel_accel *accel, uint32_t job, const void *data,
                                      size_t length, const void *tag, size_t tag_length);

/* The same, with gemel_accel_hash_update or gemel_accel_transfer in between. */
gemel_accel_status gemel_accel_verify_start(gemel_accel *accel, uint32_t job, const void *tag,
                                            size_t tag_length);
gemel_accel_status gemel_accel_verify_final(gemel_accel *accel);

typedef struct gemel_accel_piece {
    const void *input;
    void *output; /* the same, or apart from every input */
    uint32_t length;
} gemel_accel_piece;

/* gemel_accel_hight by DMA, on one message that lies in pieces of any lengths. */
gemel_accel_status gemel_accel_hight_pieces(gemel_accel *accel, uint32_t job, const void *key,
                                            const void *iv, const gemel_accel_piece *pieces,
                                            size_t count);

/* For secure software alone. Between the two calls every non-secure access is a bus error, and the
 * DMA's accesses are secure. Each ends any job, and leaves nothing of it. */
gemel_accel_status gemel_accel_claim(gemel_accel *accel);
gemel_accel_status gemel_accel_release(gemel_accel *accel);

#ifdef __cplusplus
}
#endif

#endif
