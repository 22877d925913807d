/* What the runtime needs of the system: LiteX's timer and UART, and a way to stop. */
#include <generated/csr.h>

#include "runtime.h"

uint32_t cycles(void) {
    timer0_uptime_latch_write(1);
    return (uint32_t)timer0_uptime_cycles_read();
}

/* The simulator takes a character in every cycle, so the UART is never full. */
void put_character(char character) {
    uart_rxtx_write((uint8_t)character);
}

static _Noreturn void stop(const char *name, uint32_t value) {
    put_character('\n');
    report_number(name, value);
    sim_finish_write(1);
    for (;;) {
    }
}

__attribute__((aligned(4))) static void on_trap(void) {
    uint32_t cause;
    __asm__ volatile("csrr %0, mcause" : "=r"(cause));
    stop("trap", cause);
}

/* The linker puts this between the start-up code and `main`. */
int __real_main(void);

int __wrap_main(void) {
    __asm__ volatile("csrw mtvec, %0" : : "r"(on_trap));
    stop("exit status", (uint32_t)__real_main());
}
