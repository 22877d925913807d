#include "gemel_soc.h"

#include "runtime.h"

#define CONSOLE (*(volatile uint32_t *)0x20000000)
#define STREAM ((volatile uint32_t *)0x30000000)

typedef uint32_t __attribute__((may_alias)) word;

uint32_t cycles(void) {
    uint32_t count;
    __asm__ volatile("rdcycle %0" : "=r"(count) : : "memory");
    return count;
}

void put_character(char character) {
    CONSOLE = (uint8_t)character;
}

uint32_t interrupt_line(void) {
    return CONSOLE;
}

void send_beats(const void *input, size_t length, int ends_packet) {
    for (const word *next = input; length; length -= 4)
        STREAM[ends_packet && length == 4] = *next++;
}

void receive_beats(void *output, size_t length) {
    for (word *next = output; length; length -= 4)
        *next++ = STREAM[0];
}
