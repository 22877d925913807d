/* The devices of gemel_soc.sv. */
#ifndef FIRMWARE_GEMEL_SOC_H
#define FIRMWARE_GEMEL_SOC_H

#include <stddef.h>
#include <stdint.h>

#define ACCEL_BASE ((volatile void *)0x10000000)

uint32_t interrupt_line(void);

/* The CPU plays the DMA engine, a word a beat. */
void send_beats(const void *input, size_t length, int ends_packet);
void receive_beats(void *output, size_t length);

#endif
