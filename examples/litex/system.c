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

/* The linker puts this between the start-up code and `main`. */
int __real_main(void);

int __wrap_main(void) {
    report_number("exit status", (uint32_t)__real_main());
    sim_finish_write(1);
    for (;;) {
    }
}
