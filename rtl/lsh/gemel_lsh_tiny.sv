// LSH-256 with its state in block RAM. It has gemel_lsh's ports, a byte wide.
// docs/stream-ports.md has the rules that all the cores share, docs/tiny-cores.md the rest.
module gemel_lsh_tiny #(
  localparam int DATA_WIDTH = 8,
  localparam int WORD_WIDTH = 32
) (
  input  logic                  aclk,
  input  logic                  aresetn,
  input  logic                  abort_i,
  output logic                  idle_o,

  input  logic                  cfg_valid_i,
  output logic                  cfg_ready_o,
  input  logic [9:0]            cfg_output_bits_i,  // 224 or 256
  input  logic                  cfg_restore_i,      // these two must be low
  input  logic                  cfg_save_i,

  input  logic                  s_axis_tvalid,
  output logic                  s_axis_tready,
  input  logic [DATA_WIDTH-1:0] s_axis_tdata,
  input  logic                  s_axis_tkeep,
  input  logic                  s_axis_tlast,
  input  logic [2:0]            s_axis_tuser,

  output logic                  m_axis_tvalid,
  input  logic                  m_axis_tready,
  output logic [DATA_WIDTH-1:0] m_axis_tdata,
  output logic                  m_axis_tkeep,
  output logic                  m_axis_tlast,
  output logic                  m_axis_tuser
);

  logic short_d, short_q, known;

  assign short_d = cfg_output_bits_i == 10'(7 * WORD_WIDTH);
  assign known   = short_d || cfg_output_bits_i == 10'(8 * WORD_WIDTH);

  // No reset: this holds no secret, and synthesis can then fold it when the port is constant.
  always_ff @(posedge aclk) begin
    if (cfg_valid_i && cfg_ready_o) short_q <= short_d;
  end

  logic clear, valid, ready, finish, result_valid, result_ready, last;
  logic [7:0] padded, result;

  gemel_serial_hash #(
    .KECCAK(0),
    .SUFFIX('h80)
  ) u_hash (
    .aclk, .aresetn, .abort_i, .idle_o, .cfg_valid_i, .cfg_ready_o,
    .s_axis_tvalid, .s_axis_tready, .s_axis_tdata, .s_axis_tkeep, .s_axis_tlast, .s_axis_tuser,
    .m_axis_tvalid, .m_axis_tready, .m_axis_tdata, .m_axis_tkeep, .m_axis_tlast, .m_axis_tuser,
    .cfg_illegal_i (!known || cfg_restore_i || cfg_save_i),
    .clear_o       (clear),
    .valid_o       (valid),
    .ready_i       (ready),
    .byte_o        (padded),
    .finish_o      (finish),
    .result_valid_i(result_valid),
    .result_ready_o(result_ready),
    .result_i      (result),
    .last_i        (last)
  );

  gemel_lsh_serial u_primitive (
    .clk_i   (aclk),
    .clear_i (clear),
    .short_i (short_q),
    .valid_i (valid),
    .ready_o (ready),
    .byte_i  (padded),
    .finish_i(finish),
    .valid_o (result_valid),
    .ready_i (result_ready),
    .byte_o  (result),
    .last_o  (last)
  );

endmodule
