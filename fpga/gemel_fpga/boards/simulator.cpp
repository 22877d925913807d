// Drives gemel_board's serial pins from standard input and output, and reports its LED.
#include <poll.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "Vgemel_board.h"

namespace {

// Longer than the board can work without a byte on either line, its self-test included.
// The longest is a full frame and the padding through the tiny SHA-3 core: nine blocks.
constexpr int quiet_cycles = 36000;

class Board {
  public:
    // Holds one level on the board's input for a bit time.
    void send_bit(bool level) {
        top.rx_i = level;
        for (int i = 0; i < CYCLES_PER_BIT; i++) {
            top.clk_i = 0;
            top.eval();
            top.clk_i = 1;
            top.eval();
            listen();
        }
    }

    void send(uint8_t byte) {
        const unsigned frame = 1u << 9 | byte << 1;
        for (int bit = 0; bit < 10; bit++)
            send_bit(frame >> bit & 1);
        silence = 0;
    }

    bool at_rest() const { return silence > quiet_cycles; }
    bool passed() const { return top.led_pass_o != LEDS_ACTIVE_LOW; }

  private:
    void listen() {
        silence++;
        if (elapsed == 0 && top.tx_o)
            return;
        if (elapsed++ % CYCLES_PER_BIT == CYCLES_PER_BIT / 2)
            received = received >> 1 | top.tx_o << 9;
        if (elapsed == 10 * CYCLES_PER_BIT) {
            const uint8_t byte = received >> 1;
            if (write(STDOUT_FILENO, &byte, 1) != 1)
                std::exit(EXIT_FAILURE);
            elapsed = silence = 0;
        }
    }

    Vgemel_board top;
    int elapsed = 0; // cycles since the start bit of the byte being received
    int silence = 0;
    unsigned received = 0;
};

} // namespace

int main() {
    Board board;
    while (!board.at_rest())
        board.send_bit(true);
    std::fprintf(stderr, "Power-on self-test: the %s LED is on\n",
                 board.passed() ? "pass" : "FAIL");

    for (;;) {
        pollfd input = {STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, board.at_rest() ? -1 : 0) > 0) {
            uint8_t bytes[64];
            const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
            if (count <= 0)
                return EXIT_SUCCESS;
            for (ssize_t i = 0; i < count; i++)
                board.send(bytes[i]);
        } else {
            for (int bit = 0; bit < 10; bit++)
                board.send_bit(true);
        }
    }
}
