// HIGHT in ECB, both ways, in as little logic as will do. It has gemel_hight's ports, a byte wide.
// docs/stream-ports.md has the rules that all the cores share, docs/tiny-cores.md the rest.
module gemel_hight_tiny #(
  localparam int DATA_WIDTH = 8,
  localparam int MODES      = 'b001
) (
  input  logic                  aclk,
  input  logic                  aresetn,
  input  logic                  abort_i,
  output logic                  idle_o,

  input  logic                  cfg_valid_i,
  output logic                  cfg_ready_o,
  input  logic [2:0]            cfg_mode_i,     // 0, for ECB
  input  logic                  cfg_decrypt_i,
  input  logic [127:0]          cfg_key_i,
  input  logic [63:0]           cfg_iv_i,       // ignored, as ECB has none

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

  logic clear, start, unused_iv;

  assign clear     = !aresetn || abort_i;
  assign start     = cfg_valid_i && cfg_ready_o && !clear;
  assign unused_iv = ^cfg_iv_i;

  // ---- Control. After a fault the cipher stays cleared, and the packet is taken and dropped.

  logic open_q;       // a message is configured, and its answer has not ended
  logic receiving_q;
  logic inside_q;     // a block has begun and is not whole
  logic fault_q;
  logic ends_empty_q; // the last beat was empty, so the answer's must be too
  logic beat, malformed, cipher_ready, last, result_valid, closes, out_valid, out_ready, out_last;

  assign cfg_ready_o = !open_q;
  assign closes      = open_q && !receiving_q && (fault_q || ends_empty_q);
  assign out_valid   = closes || (open_q && !fault_q && result_valid);
  assign out_last    = closes || (!receiving_q && last);

  always_ff @(posedge aclk) begin
    if (start) begin
      {open_q, receiving_q, inside_q} <= 3'b110;
      fault_q <= !1'(MODES >> cfg_mode_i);
    end
    if (beat) begin
      receiving_q  <= !s_axis_tlast;
      inside_q     <= !last;
      ends_empty_q <= !s_axis_tkeep;
      if (malformed || s_axis_tuser != '0) fault_q <= 1'b1;
      if (s_axis_tlast && (s_axis_tkeep ? !last : inside_q)) fault_q <= 1'b1;
    end
    if (out_valid && out_ready && out_last) open_q <= 1'b0;
    if (clear) {open_q, receiving_q, inside_q, fault_q, ends_empty_q} <= '0;
  end

  logic input_idle, output_idle;
  logic [7:0] result;

  gemel_stream_input #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_input (
    .clk_i      (aclk),
    .rst_ni     (aresetn),
    .abort_i,
    .idle_o     (input_idle),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .ready_i    (receiving_q && (fault_q || cipher_ready)),
    .taken_o    (beat),
    .malformed_o(malformed)
  );

  // Each clear gives it a key of zero, but for the one that ends as a message starts.
  gemel_hight_serial u_cipher (
    .clk_i    (aclk),
    .clear_i  (clear || fault_q || !open_q),
    .key_i    (cfg_key_i & {128{start}}),
    .decrypt_i(cfg_decrypt_i && start),
    .valid_i  (beat && s_axis_tkeep),
    .ready_o  (cipher_ready),
    .byte_i   (s_axis_tdata),
    .valid_o  (result_valid),
    .ready_i  (out_ready),
    .byte_o   (result),
    .last_o   (last)
  );

  gemel_stream_output #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_output (
    .clk_i  (aclk),
    .rst_ni (aresetn),
    .abort_i,
    .idle_o (output_idle),
    .valid_i(out_valid),
    .ready_o(out_ready),
    .data_i (result),
    .keep_i (!closes),
    .last_i (out_last),
    .error_i(fault_q),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata,
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

  assign idle_o = !open_q && input_idle && output_idle;

endmodule
