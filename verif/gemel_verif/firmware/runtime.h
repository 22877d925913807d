/* What the firmware has in place of a C library. */
#ifndef FIRMWARE_RUNTIME_H
#define FIRMWARE_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

#define ACCEL_BASE ((volatile void *)0x10000000)

void *memcpy(void *to, const void *from, size_t length);
void *memset(void *to, int value, size_t length);

uint32_t cycles(void);
uint32_t interrupt_line(void);

/* One packet into the accelerator's stream ports, and then one out. Lengths are whole words. */
void move_packets(const void *input, size_t input_length, void *output, size_t output_length);

/* Each prints a line for the host to check: the name, and the value in hex. */
void report_bytes(const char *name, const void *value, size_t length);
void report_number(const char *name, uint32_t value);

#endif
