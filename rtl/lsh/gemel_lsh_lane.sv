// One lane of gemel_lsh_interleaved: its settings, and its next block until the ring takes that.
//
// The buffer is two shift registers, for the even and the odd beats. Reading it then needs no
// multiplexer, and leaves it zero. In return, the zeros of the padding have to be shifted in.
module gemel_lsh_lane (
  input  logic         clk_i,
  input  logic         wipe_i,          // the buffer takes nine cycles to empty

  input  logic         cfg_valid_i,
  output logic         cfg_ready_o,     // rises once the message's last block has left
  input  logic         cfg_illegal_i,
  input  logic         cfg_short_i,     // the digest has 224 bits

  // From gemel_lsh_lane_input, and with its timing.
  output logic         room_o,
  input  logic         beat_i,
  input  logic         last_i,
  input  logic         spills_i,
  input  logic         malformed_i,
  input  logic [63:0]  padded_i,

  output logic         block_valid_o,
  output logic         block_first_o,
  output logic         block_short_o,
  input  logic         block_taken_i,
  input  logic         block_sent_i,    // eight cycles after any lane's block was taken
  output logic [127:0] row_o,           // from three cycles after block_taken_i; otherwise zero

  output logic         answer_due_o,    // a last block has left, and no other is offered meanwhile
  output logic         answer_short_o,
  output logic         answer_error_o,
  input  logic         answer_taken_i
);

  // ---- Filling a block. Exactly one of cfg_ready_o, room_o and the next three is high.

  logic padding_q, full_q, sending_q;
  logic ended_q;     // the packet has ended
  logic one_owed_q;  // and the 1 that starts the padding is yet to be written
  logic pushed_q;
  logic [3:0] count_q;  // of the words before that push
  logic configured, push, fills, sent, last_block;

  assign configured = cfg_valid_i && cfg_ready_o;
  assign push       = beat_i || padding_q;
  assign fills      = count_q == {3'b111, !pushed_q};
  assign sent       = sending_q && block_sent_i;
  assign last_block = ended_q && !one_owed_q;

  // Equations, and not cases: synthesis makes clock enables of those, which beat_i is late for.
  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {cfg_ready_o, room_o, padding_q, full_q, sending_q} <= 5'b10000;
      {ended_q, pushed_q, count_q} <= '0;
    end else begin
      cfg_ready_o <= (cfg_ready_o && !cfg_valid_i) || (sent && last_block);
      room_o      <= (room_o && !(beat_i && (fills || last_i))) || configured || (sent && !ended_q);
      padding_q   <= ((padding_q || (beat_i && last_i)) && !fills) || (sent && one_owed_q);
      full_q      <= (full_q && !block_taken_i) || (push && fills);
      sending_q   <= (sending_q && !block_sent_i) || block_taken_i;
      ended_q     <= (ended_q && !cfg_ready_o) || (beat_i && last_i);
      pushed_q    <= push;
      count_q     <= count_q + 4'(pushed_q);
    end
  end

  assign block_valid_o = full_q && !answer_due_o;

  // ---- The buffer, which follows two cycles behind

  logic from_port_q, writes_beat_q, writes_one_q, unread_q;
  logic [1:0] pushed_to, shift_q, blank_q;

  assign pushed_to = {pushed_q && count_q[0], pushed_q && !count_q[0]};

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {one_owed_q, from_port_q, writes_beat_q, writes_one_q} <= '0;
      {unread_q, shift_q, blank_q} <= '1;
    end else begin
      if (pushed_q) one_owed_q <= from_port_q && spills_i;
      from_port_q   <= beat_i;
      writes_beat_q <= from_port_q;
      writes_one_q  <= pushed_q && one_owed_q;
      unread_q      <= !sending_q;
      shift_q       <= sending_q ? '1 : pushed_to;
      blank_q       <= sending_q ? '1 : from_port_q ? '0 : pushed_to;
    end
  end

  for (genvar c = 0; c < 2; c++) begin : g_column
    logic [511:0] words_q;

    always_ff @(posedge clk_i) begin
      if (shift_q[c]) words_q <= {padded_i, words_q[511:64]};
      if (blank_q[c]) words_q[511:448] <= {56'b0, writes_one_q, 7'b0};
      row_o[64*c+:64] <= unread_q ? '0 : words_q[63:0];
    end
  end

  // ---- What is known of the message. The answer has a copy, so that the next message can start.

  logic error_q;

  always_ff @(posedge clk_i) begin
    if (cfg_ready_o) begin
      {block_first_o, block_short_o, error_q} <= {1'b1, cfg_short_i, cfg_illegal_i};
    end else begin
      if (sending_q) block_first_o <= 1'b0;
      if (writes_beat_q && malformed_i) error_q <= 1'b1;
    end
    if (sending_q) {answer_short_o, answer_error_o} <= {block_short_o, error_q};
    answer_due_o <= !wipe_i && ((answer_due_o && !answer_taken_i) || (sent && last_block));
  end

endmodule
