// cSHAKE, KMAC and KMACXOF as an AXI4-Stream core: one packet in, one packet out.
// docs/stream-ports.md has the rules that all the cores share, docs/kmac-core.md the rest.
module gemel_kmac #(
  parameter int DATA_WIDTH   = 64,  // 8, 16, 32 or 64
  parameter int KEY_BYTES    = 64,  // the longest K, N and S: each from 4 to 1024
  parameter int NAME_BYTES   = 16,
  parameter int CUSTOM_BYTES = 32
) (
  input  logic                      aclk,
  input  logic                      aresetn,
  // Drops and zeroizes all that was taken up to and including this edge. The rest of an open input
  // packet is then taken and discarded, up to its tlast.
  input  logic                      abort_i,
  output logic                      idle_o,             // no message and no packet is under way

  // One handshake before each message. The values count on that edge only. A string has its first
  // byte in bits 7:0, and anything after its length.
  input  logic                      cfg_valid_i,
  output logic                      cfg_ready_o,
  input  logic [3:0]                cfg_mode_i,         // from gemel_kmac_pkg
  input  logic [31:0]               cfg_output_bits_i,
  input  logic [8*KEY_BYTES-1:0]    cfg_key_i,          // K; KMAC only
  input  logic [15:0]               cfg_key_bytes_i,
  input  logic [8*NAME_BYTES-1:0]   cfg_name_i,         // N; cSHAKE only
  input  logic [15:0]               cfg_name_bytes_i,
  input  logic [8*CUSTOM_BYTES-1:0] cfg_custom_i,       // S
  input  logic [15:0]               cfg_custom_bytes_i,

  input  logic                      s_axis_tvalid,
  output logic                      s_axis_tready,
  input  logic [DATA_WIDTH-1:0]     s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0]   s_axis_tkeep,       // all ones; with tlast, any run from bit 0
  input  logic                      s_axis_tlast,
  input  logic [2:0]                s_axis_tuser,       // unused high bits of the last byte

  output logic                      m_axis_tvalid,
  input  logic                      m_axis_tready,
  output logic [DATA_WIDTH-1:0]     m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0]   m_axis_tkeep,
  output logic                      m_axis_tlast,
  output logic                      m_axis_tuser        // error; only on an empty tlast beat
);

  logic clear, valid, ready, absorb, idle;
  logic [1599:0] block, state;

  gemel_kmac_sponge #(
    .SHARES      (1),
    .DATA_WIDTH  (DATA_WIDTH),
    .KEY_BYTES   (KEY_BYTES),
    .NAME_BYTES  (NAME_BYTES),
    .CUSTOM_BYTES(CUSTOM_BYTES)
  ) u_sponge (
    .permute_clear_o (clear),
    .permute_valid_o (valid),
    .permute_ready_i (ready),
    .permute_absorb_o(absorb),
    .permute_block_o (block),
    .permute_idle_i  (idle),
    .permute_state_i (state),
    .*
  );

  gemel_keccak_permute #(
    .STATE_WIDTH(1600)
  ) u_permute (
    .clk_i    (aclk),
    .clear_i  (clear),
    .valid_i  (valid),
    .ready_o  (ready),
    .absorb_i (absorb),
    .permute_i(1'b1),
    .block_i  (block),
    .idle_o   (idle),
    .state_o  (state)
  );

endmodule
