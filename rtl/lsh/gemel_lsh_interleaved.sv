// LSH-256 of four messages at once, as an AXI4-Stream core. Each value of tid is a lane: one packet
// in, one packet out, whatever the other lanes do. docs/interleaved-core.md has the rules.
module gemel_lsh_interleaved #(
  localparam int DATA_WIDTH = 64,
  localparam int WORD_WIDTH = 32
) (
  input  logic                    aclk,
  input  logic                    aresetn,
  // Drops all that any lane took up to and including this edge, and starts a wipe of 11 cycles.
  // The rest of each open input packet is then taken and discarded, up to its tlast.
  input  logic                    abort_i,
  output logic                    idle_o,             // no message, packet or wipe is under way

  // A bit for each lane, and one handshake before each message. The values count on that edge only.
  input  logic [3:0]              cfg_valid_i,
  output logic [3:0]              cfg_ready_o,
  input  logic [9:0]              cfg_output_bits_i,  // 224 or 256
  input  logic                    cfg_restore_i,      // saved states are not built in,
  input  logic                    cfg_save_i,         // so either of these is an error

  output logic [3:0]              room_o,             // a beat for that lane would not wait
  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [1:0]              s_axis_tid,         // may change from beat to beat
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,       // all ones; with tlast, any run from bit 0
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,       // unused low bits of the last byte

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [1:0]              m_axis_tid,         // any value while tvalid is low
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser        // error; only on an empty tlast beat
);

  // ---- Wiping. No signal could reach every register in a cycle, so zeros are shifted in.

  localparam int WipeCycles = 11;

  logic [WipeCycles-1:0] wipe_q;
  logic wipe;

  always_ff @(posedge aclk) wipe_q <= !aresetn || abort_i ? '1 : wipe_q >> 1;

  assign wipe = wipe_q[0];

  // ---- Beats to padded blocks

  logic [3:0] room, beat;
  logic input_idle, last, malformed, spills;
  logic [DATA_WIDTH-1:0] padded;

  gemel_lsh_lane_input u_input (
    .clk_i      (aclk),
    .rst_ni     (aresetn),
    .abort_i,
    .wipe_i     (wipe),
    .idle_o     (input_idle),
    .room_o,
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tid,
    .s_axis_tdata,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .room_i     (room),
    .beat_o     (beat),
    .last_o     (last),
    .spills_o   (spills),
    .malformed_o(malformed),
    .padded_o   (padded)
  );

  logic cfg_short, cfg_illegal;

  assign cfg_short   = cfg_output_bits_i == 10'd224;
  assign cfg_illegal = !(cfg_short || cfg_output_bits_i == 10'd256) || cfg_restore_i || cfg_save_i;

  logic [1:0] turn_q;
  logic [3:0] cfg_ready, block_valid, block_first, block_short;
  logic [3:0] answer_due, answer_short, answer_error;
  logic block_taken, block_sent, answer_taken;
  logic [2*DATA_WIDTH-1:0] rows[4];

  for (genvar l = 0; l < 4; l++) begin : g_lane
    gemel_lsh_lane u_lane (
      .clk_i         (aclk),
      .wipe_i        (wipe),
      .cfg_valid_i   (cfg_valid_i[l]),
      .cfg_ready_o   (cfg_ready[l]),
      .cfg_illegal_i (cfg_illegal),
      .cfg_short_i   (cfg_short),
      .room_o        (room[l]),
      .beat_i        (beat[l]),
      .last_i        (last),
      .spills_i      (spills),
      .malformed_i   (malformed),
      .padded_i      (padded),
      .block_valid_o (block_valid[l]),
      .block_first_o (block_first[l]),
      .block_short_o (block_short[l]),
      .block_taken_i (block_taken && turn_q == 2'(l)),
      .block_sent_i  (block_sent),
      .row_o         (rows[l]),
      .answer_due_o  (answer_due[l]),
      .answer_short_o(answer_short[l]),
      .answer_error_o(answer_error[l]),
      .answer_taken_i(answer_taken && turn_q == 2'(l))
    );
  end

  assign cfg_ready_o = wipe ? '0 : cfg_ready;

  // ---- Turns. What a lane has to offer is looked up a cycle ahead.

  logic [1:0] next_turn;
  logic has_block_q, first_q, short_q, has_answer_q;

  assign next_turn = turn_q + 1'b1;

  always_ff @(posedge aclk) begin
    turn_q       <= aresetn ? next_turn : '0;
    has_block_q  <= block_valid[next_turn];
    first_q      <= block_first[next_turn];
    short_q      <= block_short[next_turn];
    has_answer_q <= answer_due[next_turn];
  end

  // ---- Blocks to the ring, one at a time and a row a cycle

  logic ring_ready, ring_idle, rows_free_q;
  logic [8:1] taken_q;  // so many cycles ago
  logic [16*WORD_WIDTH-1:0] cv;

  gemel_lsh_turn_arbiter u_block_arbiter (
    .clk_i    (aclk),
    .clear_i  (wipe),
    .request_i(has_block_q && ring_ready),
    .free_i   (rows_free_q),
    .grant_o  (block_taken)
  );

  always_ff @(posedge aclk) begin
    taken_q     <= wipe ? '0 : {taken_q[7:1], block_taken};
    rows_free_q <= wipe || (rows_free_q ? !block_taken : block_sent);
  end

  assign block_sent = taken_q[8];

  gemel_lsh_ring u_ring (
    .clk_i  (aclk),
    .clear_i(wipe || answer_taken),
    .init_i (block_taken && first_q),
    .short_i(short_q),
    .valid_i(block_taken),
    .ready_o(ring_ready),
    .idle_o (ring_idle),
    .block_i(rows[0] | rows[1] | rows[2] | rows[3]),
    .cv_o   (cv)
  );

  // ---- Chaining values to beats

  logic output_free, output_idle;

  gemel_lsh_turn_arbiter u_answer_arbiter (
    .clk_i    (aclk),
    .clear_i  (wipe),
    .request_i(has_answer_q && ring_idle),
    .free_i   (output_free),
    .grant_o  (answer_taken)
  );

  gemel_lsh_lane_output u_output (
    .clk_i  (aclk),
    .rst_ni (aresetn),
    .abort_i,
    .wipe_i (wipe),
    .idle_o (output_idle),
    .free_o (output_free),
    .start_i(answer_taken),
    .lane_i (turn_q),
    .short_i(answer_short[turn_q]),
    .error_i(answer_error[turn_q]),
    .cv_i   (cv),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tid,
    .m_axis_tdata,
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

  assign idle_o = cfg_ready_o == '1 && answer_due == '0 && input_idle && output_idle;

endmodule
