#include "runtime.h"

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

void report_bytes(const char *name, const void *value, size_t length) {
    static const char digits[] = "0123456789abcdef";
    while (*name)
        put_character(*name++);
    put_character('=');
    for (const uint8_t *byte = value; length; length--, byte++) {
        put_character(digits[*byte >> 4]);
        put_character(digits[*byte & 15]);
    }
    put_character('\n');
}

void report_number(const char *name, uint32_t value) {
    report_bytes(name, &value, sizeof value);
}
