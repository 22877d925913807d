// A tiny hash core, all but its primitive: pads a packet a byte at a time, and sends the digest.
//
// The primitive counts the bytes and marks the last of each block and of the digest, so nothing is
// counted here. A faulty message runs to its end like any other, and gets the error for an answer.
module gemel_serial_hash #(
  parameter int KECCAK = 0,    // see gemel_hash_pad
  parameter int SUFFIX = 'h80
) (
  input  logic       aclk,
  input  logic       aresetn,
  input  logic       abort_i,
  output logic       idle_o,

  input  logic       cfg_valid_i,
  output logic       cfg_ready_o,
  input  logic       cfg_illegal_i,

  input  logic       s_axis_tvalid,
  output logic       s_axis_tready,
  input  logic [7:0] s_axis_tdata,
  input  logic       s_axis_tkeep,
  input  logic       s_axis_tlast,
  input  logic [2:0] s_axis_tuser,

  output logic       m_axis_tvalid,
  input  logic       m_axis_tready,
  output logic [7:0] m_axis_tdata,
  output logic       m_axis_tkeep,
  output logic       m_axis_tlast,
  output logic       m_axis_tuser,

  // To the primitive
  output logic       clear_o,
  output logic       valid_o,
  input  logic       ready_i,
  output logic [7:0] byte_o,
  output logic       finish_o,
  input  logic       result_valid_i,
  output logic       result_ready_o,
  input  logic [7:0] result_i,
  input  logic       last_i
);

  logic receiving_q, padding_q, sending_q, error_q;
  logic input_idle, beat, malformed;

  gemel_stream_input #(
    .DATA_WIDTH(8)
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
    .ready_i    (receiving_q && ready_i),
    .taken_o    (beat),
    .malformed_o(malformed)
  );

  // ---- Padding

  logic [7:0] padded, spill_d, spill_q;
  logic spills, taken, ends_padding;

  gemel_hash_pad #(
    .DATA_WIDTH(8),
    .KECCAK    (KECCAK)
  ) u_pad (
    .data_i       (s_axis_tdata),
    .keep_i       (s_axis_tkeep),
    .unused_bits_i(s_axis_tuser),
    .suffix_i     (8'(SUFFIX)),
    .data_o       (padded),
    .spills_o     (spills),
    .spill_o      (spill_d)
  );

  assign valid_o      = beat || padding_q;
  assign taken        = valid_o && ready_i;
  assign ends_padding = last_i && (padding_q || (s_axis_tlast && !spills));
  assign byte_o       = (padding_q ? spill_q : padded) | {KECCAK != 0 && ends_padding, 7'd0};

  // ---- Control

  logic out_valid, out_last, answered, output_idle;

  assign cfg_ready_o = !receiving_q && !padding_q && !sending_q;
  assign finish_o    = sending_q;
  assign out_valid   = sending_q && result_valid_i;
  assign out_last    = last_i || error_q;
  assign answered    = out_valid && result_ready_o && out_last;

  always_ff @(posedge aclk) begin
    if (cfg_valid_i && cfg_ready_o) {receiving_q, error_q} <= {1'b1, cfg_illegal_i};
    if (beat && malformed) error_q <= 1'b1;
    if (taken) begin
      receiving_q <= beat && !s_axis_tlast;
      padding_q   <= (padding_q || s_axis_tlast) && !ends_padding;
      sending_q   <= ends_padding;
      spill_q     <= beat ? spill_d : '0;
    end
    if (answered) sending_q <= 1'b0;
    if (!aresetn || abort_i) {receiving_q, padding_q, sending_q, error_q, spill_q} <= '0;
  end

  // A clear starts the primitive's wipe afresh, so an abort or a reset gives none during a wipe.
  // The end of a reset always gives one, because at power-up these registers mean nothing.
  logic wiping, resetting_q, wiping_q, clear_q;

  assign wiping  = clear_o || (wiping_q && !ready_i);
  assign clear_o = clear_q || (resetting_q && aresetn);

  always_ff @(posedge aclk) begin
    {resetting_q, wiping_q} <= {!aresetn, wiping};
    clear_q <= answered || ((abort_i || !aresetn) && !wiping);
  end

  gemel_stream_output #(
    .DATA_WIDTH(8)
  ) u_output (
    .clk_i  (aclk),
    .rst_ni (aresetn),
    .abort_i,
    .idle_o (output_idle),
    .valid_i(out_valid),
    .ready_o(result_ready_o),
    .data_i (result_i),
    .keep_i (!error_q),
    .last_i (out_last),
    .error_i(error_q),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata,
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

  assign idle_o = cfg_ready_o && input_idle && output_idle;

endmodule
