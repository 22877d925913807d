// Clocks gemel_soc until its CPU stops.
#include <cstdio>

#include "Vgemel_soc.h"

int main(int argc, char **argv) {
    constexpr long reset_cycles = 8, max_cycles = 20'000'000;
    Verilated::commandArgs(argc, argv);
    Vgemel_soc soc;
    for (long cycle = 0; cycle < max_cycles; cycle++) {
        soc.rst_ni = cycle >= reset_cycles;
        soc.clk_i = 0;
        soc.eval();
        soc.clk_i = 1;
        soc.eval();
        if (soc.rst_ni && soc.stopped_o)
            return 0;
    }
    std::puts("the firmware did not finish");
    return 1;
}
