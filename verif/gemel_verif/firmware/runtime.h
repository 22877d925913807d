/* What firmware has in place of a C library. */
#ifndef FIRMWARE_RUNTIME_H
#define FIRMWARE_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

/* Each system provides these two. */
uint32_t cycles(void);
void put_character(char character);

void *memcpy(void *to, const void *from, size_t length);
void *memset(void *to, int value, size_t length);

/* Each prints a line for the host to check: the name, and the value in hex. */
void report_bytes(const char *name, const void *value, size_t length);
void report_number(const char *name, uint32_t value);

/* Reports a call's status and cycles, and what it left in the array `output`. */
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

#endif
