/* Firmware with a planted mistake, of which the CPU notices nothing. The checkers must. */
#include <generated/mem.h>
#include <stdint.h>

#include "gemel_accel_regs.h"

int main(void) {
    *(volatile uint32_t *)(GEMEL_BASE + GEMEL_ACCEL_DATA_IN_OFFSET) = 1;
    return 0;
}
