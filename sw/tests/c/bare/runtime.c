/* Start-up, output and memory for the tests, on two of Linux's system calls. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __riscv
enum { WRITE = 64, EXIT = 93 };
__asm__(".text; .global _start; _start: lw a0, 0(sp); addi a1, sp, 4; call main; call _Exit\n"
        "system_call: mv a7, a3; ecall; ret");
#else
enum { WRITE = 4, EXIT = 1 };
__asm__(
    ".text; .global _start; .thumb_func; _start: ldr r0, [sp]; add r1, sp, #4; bl main; bl _Exit\n"
    ".thumb_func; system_call: push {r7, lr}; mov r7, r3; svc 0; pop {r7, pc}");
#endif

void system_call(int first, const void *second, size_t third, int number);

_Noreturn void _Exit(int status) {
    for (;;)
        system_call(status, NULL, 0, EXIT);
}

static void print(const char *text, size_t length) {
    system_call(1, text, length, WRITE);
}

static void print_number(unsigned number, unsigned base, int least_digits) {
    if (number >= base || least_digits > 1)
        print_number(number / base, base, least_digits - 1);
    print(&"0123456789abcdef"[number % base], 1);
}

/* On these CPUs, int, long and size_t are all 32 bits. */
int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%') {
            print(format, 1);
            continue;
        }
        while (*format != 's' && *format != 'd' && *format != 'u' && *format != 'x')
            format++;
        if (*format == 's') {
            const char *text = va_arg(arguments, const char *);
            print(text, strlen(text));
        } else if (*format == 'x') {
            print_number(va_arg(arguments, unsigned), 16, 2);
        } else {
            print_number(va_arg(arguments, unsigned), 10, 1);
        }
    }
    va_end(arguments);
    return 0;
}

static _Alignas(8) char heap[1 << 20];
static size_t heap_used, allocations;

void *malloc(size_t size) {
    size = (size + 7) / 8 * 8;
    if (size > sizeof heap - heap_used)
        return NULL;
    allocations++;
    heap_used += size;
    return heap + heap_used - size;
}

void free(void *memory) {
    if (memory && !--allocations)
        heap_used = 0;
}
