// The output port of gemel_lsh_interleaved: copies one lane's digest out of the ring, and sends it
// as an unbroken packet. An error sends one empty beat with the flag instead.
//
// A beat is handed to the port only once the one before has left. Beats therefore come in every
// other cycle, and m_axis_tready need not reach the digest.
module gemel_lsh_lane_output (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         abort_i,
  input  logic         wipe_i,   // high from the cycle after a reset or an abort
  output logic         idle_o,

  // start_i is allowed while free_o is high. The three inputs after it count on that edge only.
  output logic         free_o,
  input  logic         start_i,
  input  logic [1:0]   lane_i,
  input  logic         short_i,  // the digest has 224 bits
  input  logic         error_i,
  input  logic [511:0] cv_i,     // three cycles after start_i

  output logic         m_axis_tvalid,
  input  logic         m_axis_tready,
  output logic [1:0]   m_axis_tid,
  output logic [63:0]  m_axis_tdata,
  output logic [7:0]   m_axis_tkeep,
  output logic         m_axis_tlast,
  output logic         m_axis_tuser
);

  logic [3:1] started_q;  // so many cycles ago
  logic [1:0] index_q;
  logic short_q, error_q, send_q, ready, port_idle, wants_more, last;

  assign idle_o     = started_q == '0 && !send_q && port_idle;
  assign wants_more = m_axis_tvalid && !m_axis_tlast && ready;
  assign last       = error_q || index_q == '1;

  always_ff @(posedge clk_i) begin
    free_o    <= idle_o && !start_i;
    started_q <= wipe_i ? '0 : {started_q[2:1], start_i};
    send_q    <= rst_ni && !abort_i && !wipe_i && (started_q[3] || wants_more);
    if (free_o) {m_axis_tid, short_q, error_q, index_q} <= {lane_i, short_i, error_i, 2'd0};
    else if (send_q) index_q <= index_q + 1'b1;
  end

  // The digest is the XOR of the chaining value's halves. It shifts out, and leaves zeros behind.
  logic [255:0] folded, digest_q;
  logic move_q, copy_q, copy_top_q;

  assign folded = cv_i[255:0] ^ cv_i[511:256];

  always_ff @(posedge clk_i) begin
    move_q     <= wipe_i || started_q[2] || send_q;
    copy_q     <= !wipe_i && started_q[2] && !error_q;
    copy_top_q <= !wipe_i && started_q[2] && !error_q && !short_q;
    if (move_q) begin
      digest_q[223:0]   <= copy_q ? folded[223:0] : {32'b0, digest_q[255:64]};
      digest_q[255:224] <= folded[255:224] & {32{copy_top_q}};
    end
  end

  // The data has a register of its own, below. It is masked already, and the port is empty when it
  // is sent, so one LUT a bit is enough.
  logic [63:0] unused_data;

  gemel_stream_output #(
    .DATA_WIDTH(64)
  ) u_output (
    .clk_i,
    .rst_ni,
    .abort_i,
    .idle_o      (port_idle),
    .valid_i     (send_q),
    .ready_o     (ready),
    .data_i      (64'b0),
    .keep_i      (error_q ? 8'h00 : last && short_q ? 8'h0f : 8'hff),
    .last_i      (last),
    .error_i     (error_q),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata(unused_data),
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) m_axis_tdata <= '0;
    else if (send_q || m_axis_tready) m_axis_tdata <= digest_q[63:0] & {64{send_q && !abort_i}};
  end

endmodule
