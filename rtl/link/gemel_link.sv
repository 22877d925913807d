// The cores behind a serial port, with a self-test after reset. docs/boards.md has the protocol.
module gemel_link #(
  parameter int CYCLES_PER_BIT = 12,  // at least 4
  parameter int LSH256         = 1,   // each core: 1 includes it
  parameter int LSH512         = 0,
  parameter int SHA3           = 0,
  parameter int HIGHT          = 0,
  parameter int LSH_MIX_UNITS  = 1,
  parameter int SHA3_MODES     = 'h7f, // must keep SHA3-256, for the self-test
  parameter int LSH256_TINY    = 0,   // each: 1 makes that core the tiny one
  parameter int SHA3_TINY      = 0,   // which has SHA3-256 alone
  parameter int HIGHT_TINY     = 0    // which has ECB alone
) (
  input  logic clk_i,
  input  logic rst_ni,    // synchronous, and low for at least three cycles
  input  logic rx_i,
  output logic tx_o,
  output logic passed_o   // the self-test has ended well
);

  if (CYCLES_PER_BIT < 4) begin : g_bad_cycles_per_bit
    $fatal(1, "CYCLES_PER_BIT must be at least 4");
  end
  if (!SHA3_MODES[gemel_accel_pkg::ModeSha3_256]) begin : g_bad_sha3_modes
    $fatal(1, "SHA3_MODES must keep SHA3-256");
  end
  if ((LSH256_TINY & ~LSH256 | SHA3_TINY & ~SHA3 | HIGHT_TINY & ~HIGHT) != 0) begin : g_bad_tiny
    $fatal(1, "LSH256_TINY, SHA3_TINY and HIGHT_TINY must be 0, or 1 for a core that is included");
  end

  localparam int Tiny = LSH256_TINY << gemel_accel_pkg::CoreLsh256 |
                        SHA3_TINY << gemel_accel_pkg::CoreSha3 |
                        HIGHT_TINY << gemel_accel_pkg::CoreHight;
  localparam int FrameBytes = 1024;

  logic rx_valid, frame_valid, frame_last, frame_damaged;
  logic testing, test_valid, test_last;
  logic request_ready, reply_valid, reply_last, sender_ready, tx_valid, tx_ready;
  logic [7:0] rx_data, frame_data, test_data, reply_data, tx_data;

  gemel_uart_rx #(
    .CYCLES_PER_BIT(CYCLES_PER_BIT)
  ) u_rx (
    .clk_i,
    .rst_ni,
    .rx_i,
    .valid_o(rx_valid),
    .data_o (rx_data)
  );

  gemel_link_receiver #(
    .FRAME_BYTES(FrameBytes)
  ) u_receiver (
    .clk_i,
    .rst_ni,
    .valid_i  (rx_valid),
    .data_i   (rx_data),
    .valid_o  (frame_valid),
    .ready_i  (request_ready && !testing),
    .data_o   (frame_data),
    .last_o   (frame_last),
    .damaged_o(frame_damaged)
  );

  gemel_link_self_test #(
    .CORES(LSH256 << gemel_accel_pkg::CoreLsh256 | LSH512 << gemel_accel_pkg::CoreLsh512 |
           SHA3 << gemel_accel_pkg::CoreSha3 | HIGHT << gemel_accel_pkg::CoreHight)
  ) u_self_test (
    .clk_i,
    .rst_ni,
    .running_o      (testing),
    .passed_o,
    .request_valid_o(test_valid),
    .request_ready_i(request_ready),
    .request_data_o (test_data),
    .request_last_o (test_last),
    .reply_valid_i  (reply_valid),
    .reply_data_i   (reply_data),
    .reply_last_i   (reply_last)
  );

  gemel_link_server #(
    .LSH256       (LSH256),
    .LSH512       (LSH512),
    .SHA3         (SHA3),
    .HIGHT        (HIGHT),
    .LSH_MIX_UNITS(LSH_MIX_UNITS),
    .SHA3_MODES   (SHA3_MODES),
    .TINY         (Tiny),
    .FRAME_BYTES  (FrameBytes)
  ) u_server (
    .clk_i,
    .rst_ni,
    .healthy_i        (passed_o),
    .request_valid_i  (testing ? test_valid : frame_valid),
    .request_ready_o  (request_ready),
    .request_data_i   (testing ? test_data : frame_data),
    .request_last_i   (testing ? test_last : frame_last),
    .request_damaged_i(!testing && frame_damaged),
    .reply_valid_o    (reply_valid),
    .reply_ready_i    (testing || sender_ready),
    .reply_data_o     (reply_data),
    .reply_last_o     (reply_last)
  );

  gemel_link_sender u_sender (
    .clk_i,
    .rst_ni,
    .valid_i(reply_valid && !testing),
    .ready_o(sender_ready),
    .data_i (reply_data),
    .last_i (reply_last),
    .valid_o(tx_valid),
    .ready_i(tx_ready),
    .data_o (tx_data)
  );

  gemel_uart_tx #(
    .CYCLES_PER_BIT(CYCLES_PER_BIT)
  ) u_tx (
    .clk_i,
    .rst_ni,
    .valid_i(tx_valid),
    .ready_o(tx_ready),
    .data_i (tx_data),
    .tx_o
  );

endmodule
