#include "runtime.h"

#define CONSOLE (*(volatile uint32_t *)0x20000000)
#define STREAM ((volatile uint32_t *)0x30000000)

typedef uint32_t __attribute__((may_alias)) word;

__asm__(".section .start, \"ax\"\n"
        ".global start\n"
        "start: la sp, stack_top\n"
        "       call main\n"
        "       ebreak\n"
        ".text");

/* Word by word where that is possible, as a real C library would. */
void *memcpy(void *to, const void *from, size_t length) {
    uint8_t *target = to;
    const uint8_t *source = from;
    if (((uintptr_t)to | (uintptr_t)from) % 4 == 0) {
        for (; length >= 4; target += 4, source += 4, length -= 4)
            *(word *)target = *(const word *)source;
    }
    while (length--)
        *target++ = *source++;
    return to;
}

void *memset(void *to, int value, size_t length) {
    uint8_t *target = to;
    if ((uintptr_t)to % 4 == 0) {
        for (; length >= 4; target += 4, length -= 4)
            *(word *)target = 0x01010101u * (uint8_t)value;
    }
    while (length--)
        *target++ = (uint8_t)value;
    return to;
}

uint32_t cycles(void) {
    uint32_t count;
    __asm__ volatile("rdcycle %0" : "=r"(count) : : "memory");
    return count;
}

uint32_t interrupt_line(void) {
    return CONSOLE;
}

void move_packets(const void *input, size_t input_length, void *output, size_t output_length) {
    for (const word *next = input; input_length; input_length -= 4)
        STREAM[input_length == 4] = *next++;
    for (word *next = output; output_length; output_length -= 4)
        *next++ = STREAM[0];
}

void report_bytes(const char *name, const void *value, size_t length) {
    static const char digits[] = "0123456789abcdef";
    while (*name)
        CONSOLE = (uint8_t)*name++;
    CONSOLE = '=';
    for (const uint8_t *byte = value; length; length--, byte++) {
        CONSOLE = (uint8_t)digits[*byte >> 4];
        CONSOLE = (uint8_t)digits[*byte & 15];
    }
    CONSOLE = '\n';
}

void report_number(const char *name, uint32_t value) {
    report_bytes(name, &value, sizeof value);
}
