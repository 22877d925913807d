/* The driver's part for a LiteX SoC to which add_gemel has added the accelerator. */
#ifndef GEMEL_ACCEL_LITEX_H
#define GEMEL_ACCEL_LITEX_H

#include "gemel_accel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In place of gemel_accel_init. It also attaches the hooks for DMA, if the SoC has it, and lets
 * gemel_accel_enable_interrupts raise GEMEL_INTERRUPT. */
gemel_accel_status gemel_accel_init_litex(gemel_accel *accel);

#ifdef __cplusplus
}
#endif

#endif
