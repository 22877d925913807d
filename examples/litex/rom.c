/* A boot ROM. It runs the firmware in flash only if the hardware key vouches for it. */
#include <generated/csr.h>
#include <generated/mem.h>
#include <system.h>

#include "gemel_accel_litex.h"
#include "gemel_subsystem.h"
#include "runtime.h"

enum { TAG_BYTES = 32, STACK_BYTES = 4096 };

/* Flash holds the tag, this, and the encrypted firmware. The tag covers both. */
typedef struct header {
    uint32_t length;
    uint8_t counter[8];
} header;

static const uint8_t *const flash = (const uint8_t *)FLASH_BASE;
static uint8_t *const firmware = (uint8_t *)MAIN_RAM_BASE;

static gemel_accel_status verify(gemel_accel *accel, const header *image) {
    /* A masked subsystem has no HMAC. */
    const uint32_t mac = accel->capabilities & GEMEL_ACCEL_CAPABILITIES_HMAC_MASK
                             ? GEMEL_ACCEL_LSH256 | GEMEL_ACCEL_HMAC
                             : GEMEL_ACCEL_KMAC256;
    const uint32_t job = mac | GEMEL_ACCEL_PORT_KEY | GEMEL_ACCEL_STREAM;
    gemel_accel_status status = gemel_accel_verify_start(accel, job, flash, TAG_BYTES);
    if (status == GEMEL_ACCEL_OK)
        status = gemel_accel_hash_update(accel, image, sizeof *image);
    if (status == GEMEL_ACCEL_OK)
        status = gemel_accel_hash_update(accel, firmware, image->length);
    return status == GEMEL_ACCEL_OK ? gemel_accel_verify_final(accel) : status;
}

static gemel_accel_status decrypt(gemel_accel *accel, const header *image) {
    const uint32_t job = GEMEL_ACCEL_HIGHT_CTR | GEMEL_ACCEL_PORT_KEY | GEMEL_ACCEL_STREAM;
    return gemel_accel_hight(accel, job, NULL, image->counter, firmware, firmware, image->length);
}

/* All is copied first, because flash could change between the check and the use. */
static gemel_accel_status load(gemel_accel *accel) {
    header image;
    memcpy(&image, flash + TAG_BYTES, sizeof image);
    if (image.length > MAIN_RAM_SIZE - STACK_BYTES)
        return GEMEL_ACCEL_ERROR_MISMATCH;
    memcpy(firmware, flash + TAG_BYTES + sizeof image, image.length);

    const uint32_t began = cycles();
    gemel_accel_status status = verify(accel, &image);
    const uint32_t verified = cycles();
    if (status != GEMEL_ACCEL_OK)
        return status;
    status = decrypt(accel, &image);
    report_number("decrypt cycles", cycles() - verified);
    report_number("verify cycles", verified - began);
    report_number("image bytes", image.length);
    return status;
}

int main(void) {
    gemel_accel accel;
    gemel_accel_status status = gemel_accel_init_litex(&accel);
    if (status == GEMEL_ACCEL_OK)
        status = load(&accel);
    /* The firmware gets no use of the key. */
    if (status == GEMEL_ACCEL_OK)
        status = gemel_accel_restrict_key(&accel, GEMEL_ACCEL_PORT_KEY, 0);
    report_number("boot status", status);
    if (status == GEMEL_ACCEL_OK) {
        flush_cpu_icache();
        ((void (*)(void))MAIN_RAM_BASE)();
    }
    return (int)status;
}
