// The top level of every board: the serial link, a power-on reset and the self-test's LEDs.
// The board's description beside this file gives the parameters and the pins.
module gemel_board #(
  parameter int CYCLES_PER_BIT  = 12,
  parameter int LEDS_ACTIVE_LOW = 0,
  parameter int LSH256          = 1,
  parameter int LSH512          = 0,
  parameter int SHA3            = 0,
  parameter int HIGHT           = 0,
  parameter int LSH_MIX_UNITS   = 1,
  parameter int SHA3_MODES      = 'h7f,
  parameter int LSH256_TINY     = 0,
  parameter int SHA3_TINY       = 0,
  parameter int HIGHT_TINY      = 0
) (
  input  logic clk_i,
  input  logic rx_i,
  output logic tx_o,
  output logic led_pass_o,
  output logic led_fail_o,  // on from power-up until the self-test passes, so also if it hangs
  output logic high_o       // for a board with a pin that must be held high
);

  if (LEDS_ACTIVE_LOW != 0 && LEDS_ACTIVE_LOW != 1) begin : g_bad_leds_active_low
    $fatal(1, "LEDS_ACTIVE_LOW must be 0 or 1");
  end

  // An iCE40's block RAM is unreliable for some microseconds after configuration.
  /* verilator lint_off PROCASSINIT */
  logic [8:0] age_q = '0;
  /* verilator lint_on PROCASSINIT */
  logic rst_n, passed;

  assign rst_n = age_q[8];

  always_ff @(posedge clk_i) begin
    if (!rst_n) age_q <= age_q + 1'b1;
  end

  gemel_link #(
    .CYCLES_PER_BIT(CYCLES_PER_BIT),
    .LSH256        (LSH256),
    .LSH512        (LSH512),
    .SHA3          (SHA3),
    .HIGHT         (HIGHT),
    .LSH_MIX_UNITS (LSH_MIX_UNITS),
    .SHA3_MODES    (SHA3_MODES),
    .LSH256_TINY   (LSH256_TINY),
    .SHA3_TINY     (SHA3_TINY),
    .HIGHT_TINY    (HIGHT_TINY)
  ) u_link (
    .clk_i,
    .rst_ni  (rst_n),
    .rx_i,
    .tx_o,
    .passed_o(passed)
  );

  assign led_pass_o = passed ^ 1'(LEDS_ACTIVE_LOW);
  assign led_fail_o = !led_pass_o;
  assign high_o     = 1'b1;

endmodule
