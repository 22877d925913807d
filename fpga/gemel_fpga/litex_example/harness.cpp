// Clocks the SoC and prints what its UART sends, until the firmware ends the simulation.
#include <cstdio>

#include "Vsim.h"

int main(int argc, char **argv) {
    constexpr long max_cycles = 20'000'000;
    Verilated::commandArgs(argc, argv);
    Vsim soc;
    soc.serial_source_ready = 1;
    for (long cycle = 0; cycle < max_cycles; cycle++) {
        soc.sys_clk = 0;
        soc.eval();
        if (soc.serial_source_valid)
            std::putchar(soc.serial_source_data);
        soc.sys_clk = 1;
        soc.eval();
        if (Verilated::gotFinish())
            return 0;
    }
    std::puts("the firmware did not finish");
    return 1;
}
