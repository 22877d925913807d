/* Firmware to start from: make example-litex FIRMWARE=examples/litex/hello.c */
#include "gemel_accel_litex.h"
#include "gemel_subsystem.h"
#include "runtime.h"

int main(void) {
    static const gemel_accel_key key = {.mac = "key"};
    const uint32_t job = GEMEL_ACCEL_SHA3_256 | GEMEL_ACCEL_HMAC | GEMEL_ACCEL_LOADED_KEY;
    gemel_accel accel;
    uint8_t tag[32];

    if (gemel_accel_init_litex(&accel) != GEMEL_ACCEL_OK ||
        gemel_accel_load_key(&accel, &key, NULL, GEMEL_ACCEL_MAY_SIGN) != GEMEL_ACCEL_OK ||
        gemel_accel_hash(&accel, job, "hello", 5, tag, sizeof tag) != GEMEL_ACCEL_OK)
        return 1;
    report_bytes("hello", tag, sizeof tag);
    return 0;
}
