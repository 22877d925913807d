`include "checks.svh"

// Any one lane of gemel_lsh_interleaved is a whole hash core. The ring gets that lane's padded
// blocks, and its answers are what the ring gives back. Nothing that is expected of the lane reads
// another's settings or data, and in their turns the ring may do anything.
//
// PDR does not finish on this core, so the checks state all that an induction needs.
module gemel_lsh_interleaved_proof #(
  parameter int DATA_WIDTH,
  parameter int WORD_WIDTH
) (
  input logic aclk
);

  localparam int WipeCycles = 11;

  // Nothing drives the inputs, so they are free in every cycle.
  logic aresetn, abort_i, idle_o, cfg_restore_i, cfg_save_i;
  logic [3:0] cfg_valid_i, cfg_ready_o, room_o;
  logic [9:0] cfg_output_bits_i;
  logic s_axis_tvalid, s_axis_tready, s_axis_tlast;
  logic m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser;
  logic [1:0] s_axis_tid, m_axis_tid;
  logic [63:0] s_axis_tdata, m_axis_tdata;
  logic [7:0] s_axis_tkeep, m_axis_tkeep;
  logic [2:0] s_axis_tuser;

  gemel_lsh_interleaved dut (.*);

  `define RING `PRIMITIVE.u_contract

  // Witnesses.
  logic starts, sent, output_free, rows_free, block_request, answer_request;
  logic [1:0] turn, others_form;
  logic [2:0] block_skip, answer_skip;
  logic [3:0] quiet, holding;
  logic [63:0] core_padded;

  // The proof watches one lane, and one word of each of its blocks. Both start with any value.
  logic [1:0] lane;
  logic [3:0] word;
  always_ff @(posedge aclk) {lane, word} <= {lane, word};

  logic started, clear, wiping, was_wiping_q, my_turn, answering;
  logic [3:0] wipe_left_q;
  logic [1:0] until_my_turn;

  assign wiping        = wipe_left_q != '0;
  assign until_my_turn = lane - turn;
  assign my_turn       = until_my_turn == '0;

  always_ff @(posedge aclk) begin
    wipe_left_q  <= clear ? 4'(WipeCycles) : wipe_left_q - 4'(wiping);
    was_wiping_q <= wiping;
  end

  // ---- Beats. One that finds no room is held until there is some.

  struct packed {
    logic [63:0] padded;
    logic last, spills, malformed;
  } on_port, held_beat_q, next_beat;
  logic beat, malformed, held_q, room, delivered;
  logic [6:0] length;

  // Padding, a bit at a time: the message, then a 1, then zeros. Bytes fill from their top bit.
  always_comb begin
    length = '0;
    for (int b = 0; b < 8; b++) if (s_axis_tkeep[b]) length = 7'(8 * b + 8) - 7'(s_axis_tuser);
    for (int n = 0; n < 64; n++) on_port.padded[n^7] = n < length ? s_axis_tdata[n^7] : n == length;
    {on_port.last, on_port.spills, on_port.malformed} = {s_axis_tlast, s_axis_tlast && length == 64, malformed};
  end

  assign next_beat = held_q ? held_beat_q : on_port;
  assign delivered = (beat || held_q) && room;

  always_ff @(posedge aclk) begin
    held_q      <= !clear && (beat || held_q) && !room;
    held_beat_q <= next_beat;
  end

  `CHECK(shows_its_room, room_o[lane] == (!wiping && (room || u_ports.draining_q)))
  `CHECK(holds_the_beat, held_q == (!wiping && holding[lane]))
  `CHECK(closes_only_for_a_held_beat, s_axis_tready == (!wiping && !was_wiping_q && holding == '0))

  // ---- Blocks. After the packet come the 1, if the last beat had no room for it, and zeros.

  logic open_q, first_q, short_q, error_q, ended_q, one_owed_q, complete_q;
  logic taken, leaving, last_block, pads, pushes;
  logic [3:0] count_q;
  logic [11:1] taken_q;  // so many cycles ago

  assign taken      = my_turn && !wiping && `PRIMITIVE.valid_i;
  assign leaving    = taken_q[8:1] != '0;
  assign last_block = ended_q && !one_owed_q;
  assign room       = open_q && !ended_q && !complete_q && !leaving;
  assign pads       = open_q && ended_q && !complete_q && !leaving;
  assign pushes     = delivered || pads;

  always_ff @(posedge aclk) begin
    taken_q <= {taken_q[10:1], taken};
    if (cfg_valid_i[lane] && cfg_ready_o[lane]) begin
      {open_q, first_q, ended_q} <= 3'b110;
      short_q <= cfg_output_bits_i == 224;
      error_q <= !(cfg_output_bits_i inside {224, 256}) || cfg_restore_i || cfg_save_i;
    end
    if (pushes) {complete_q, count_q} <= count_q + 5'd1;
    if (pushes) one_owed_q <= delivered && next_beat.spills;
    if (delivered) {ended_q, error_q} <= {next_beat.last, error_q || next_beat.malformed};
    if (taken) {complete_q, first_q} <= '0;
    if (taken_q[8] && last_block) open_q <= 1'b0;
    if (clear) {open_q, one_owed_q, complete_q, count_q, taken_q} <= '0;
  end

  `CHECK(one_message_at_a_time, cfg_ready_o[lane] == (!wiping && !open_q))

  // ---- The watched word. It is written two cycles later, and what a malformed beat gives is the core's choice.

  logic [2:1] pushed_q;
  logic [63:0] expected1_q, expected2_q, word_q;
  logic unchecked_q, column, is_written, is_buffered, is_handed_over;
  logic [4:0] written;
  logic [3:0] row, rows_written, rows_read;

  assign {row, column} = 5'(word);

  always_comb begin
    written = taken_q[9:1] != '0 ? 5'd16 : {complete_q, count_q} - pushed_q[1] - pushed_q[2];
    rows_written = 4'((written + !column) >> 1);
    rows_read = '0;
    for (int r = 0; r < 8; r++) if (taken_q[2+r]) rows_read = 4'(r);
  end

  assign is_written     = pushed_q[2] && written == word;
  assign is_buffered    = rows_read <= row && row < rows_written;
  assign is_handed_over = taken_q[11:4] >> row != '0;

  always_ff @(posedge aclk) begin
    pushed_q    <= clear ? '0 : {pushed_q[1], pushes};
    unchecked_q <= delivered && next_beat.malformed;
    expected1_q <= delivered ? next_beat.padded : one_owed_q ? 64'h80 : 64'h0;
    expected2_q <= unchecked_q ? core_padded : expected1_q;
    if (is_written) word_q <= expected2_q;
  end

  `CHECK(compresses_just_these, wiping || `RING.requested_q == taken_q)
  `LEMMA(compresses_the_padded_block, !is_handed_over || `RING.block_q[64*word+:64] == word_q)

  // ---- The chaining value starts as the IV, and only the blocks change it until it is collected

  logic due_q, due_short_q, due_error_q, collected, has_had_a_turn, between_messages, ring_rests;

  assign collected        = my_turn && !wiping && `PRIMITIVE.clear_i;
  assign has_had_a_turn   = WipeCycles - wipe_left_q > 3 - until_my_turn;
  assign between_messages = !open_q || first_q;
  assign ring_rests       = `RING.age_q == '0 && `RING.settled_q;

  always_ff @(posedge aclk) begin
    if (taken_q[8] && last_block) {due_q, due_short_q, due_error_q} <= {1'b1, short_q, error_q};
    if (collected || clear) due_q <= 1'b0;
  end

  `CHECK(leans_on_the_contract, !has_had_a_turn || (`RING.promising_q && `RING.since_turn_q == ~until_my_turn && `RING.age_q <= 26))
  `CHECK(requests_whole_blocks, !taken || (complete_q && !pushed_q[1] && !due_q && `PRIMITIVE.ready_o))
  `CHECK(loads_only_at_first, !my_turn || wiping || `PRIMITIVE.init_i == (taken && first_q))
  `CHECK(loads_the_right_value, !(taken && first_q) || (`PRIMITIVE.idle_o && `PRIMITIVE.short_i == short_q))
  `CHECK(collects_a_finished_result, !collected || (due_q && `PRIMITIVE.idle_o))
  `CHECK(is_due_between_messages, !due_q || between_messages)
  `CHECK(rests_between_messages, !has_had_a_turn || due_q || !between_messages || (ring_rests && `RING.requested_q == '0))
  `CHECK(a_wipe_leaves_nothing, !wiping || {open_q, taken_q, pushed_q, answering} == '0)

  for (genvar n = 1; n <= 11; n++) begin : g_request
    `CHECK(ages_by_turns, !taken_q[n] || (`RING.age_q == (n + 3) / 4 && until_my_turn == 2'(-n)))
  end

  // ---- Answers, of every lane. What another lane's is made from is left to the core.

  logic [3:1] starts_q;  // so many cycles ago
  logic [255:0] folded, digest_q;
  logic [2:0] index_q;
  logic [1:0] tid_q;
  logic sending_q, answer_short_q, failed_q, was_sent_q, ports_idle;
  logic next_last, next_error;
  logic [63:0] next_data;
  logic [7:0] next_keep;

  assign answering = starts_q != '0 || sending_q;
  assign folded    = `PRIMITIVE.cv_o[0+:256] ^ `PRIMITIVE.cv_o[256+:256];

  always_comb begin
    {next_data, next_last, next_error} = {digest_q[64*index_q[1:0]+:64], failed_q || index_q == 3, failed_q};
    for (int b = 0; b < 8; b++) next_keep[b] = !failed_q && 8 * index_q + b < (answer_short_q ? 28 : 32);
  end

  always_ff @(posedge aclk) begin
    {starts_q, was_sent_q} <= {starts_q[2:1], starts, sent};
    if (starts) begin
      tid_q <= turn;
      {answer_short_q, failed_q} <= my_turn ? {due_short_q, due_error_q} : others_form;
    end
    if (starts_q[3]) begin
      {sending_q, index_q} <= {1'b1, 3'd0};
      digest_q <= failed_q ? '0 : answer_short_q ? 256'(folded[223:0]) : folded;
    end
    if (sent) {sending_q, index_q} <= {!next_last, index_q + 3'd1};
    if (clear) {starts_q, sending_q, digest_q} <= '0;
  end

  `CHECK(answers_what_it_collects, collected == (starts && my_turn))
  `CHECK(reads_a_promised_result, !(starts_q[3] && tid_q == lane) || `PRIMITIVE.shows)
  `CHECK(tid_names_the_lane, !(answering || m_axis_tvalid) || m_axis_tid == tid_q)
  `CHECK(one_answer_at_a_time, $countones({starts_q, sending_q || m_axis_tvalid, output_free}) <= 1)
  `CHECK(sends_once_the_port_is_empty, sent == (sending_q && !m_axis_tvalid))
  `CHECK(closes_only_what_was_cut, !u_ports.closing_q || (m_axis_tvalid && !sending_q))
  `CHECK(ends_each_packet, u_ports.output_open_q == (sending_q ? index_q != '0 : m_axis_tvalid && !m_axis_tlast))
  `CHECK(has_more_to_send, !m_axis_tvalid || (sending_q == (!m_axis_tlast && !u_ports.closing_q) && u_ports.output_open_q != m_axis_tlast))
  `CHECK(counts_its_beats, !(was_sent_q && !wiping) || (m_axis_tvalid && index_q inside {[1:4]}))
  `LEMMA(masks_the_digest, !sending_q || (failed_q ? digest_q == '0 : !answer_short_q || digest_q[255:224] == '0))
  `LEMMA(leaves_no_digest, sending_q || digest_q >> (wiping || was_wiping_q ? 0 : 64 * index_q) == '0)

  `CHECK(is_quiet, wiping || quiet[lane] == !(open_q || due_q || held_q || u_ports.input_open_q))
  `CHECK(idle, idle_o == (!wiping && quiet == '1 && !answering && !m_axis_tvalid))

  port_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_ports (
    .s_axis_tvalid(s_axis_tvalid && s_axis_tid == lane),
    .owes_work    (sending_q),
    .works        (sent),
    .*
  );
  gemel_output_checker #(.DATA_WIDTH(DATA_WIDTH)) u_output_rules (.*);

  // ---- Time. A lane waits only for the ring and for what is shared, and never for another's input.

  turn_monitor u_block_turns (
    .has_work   (complete_q && !due_q),
    .ring_agrees(`PRIMITIVE.ready_o),
    .ring_rests (`RING.age_q == '0),
    .request    (block_request),
    .free       (rows_free),
    .grant      (`PRIMITIVE.valid_i),
    .skip       (block_skip),
    .*
  );
  turn_monitor u_answer_turns (
    .has_work   (due_q),
    .ring_agrees(`PRIMITIVE.idle_o),
    .request    (answer_request),
    .free       (output_free),
    .grant      (starts),
    .skip       (answer_skip),
    .*
  );

  logic was_unused_q;
  always_ff @(posedge aclk) was_unused_q <= !(wiping || starts || answering || m_axis_tvalid);

  `CHECK(frees_the_output, wiping || !was_unused_q || output_free)

`ifdef COVER
  // The port monitor's covers are over 50 cycles away. This shows the way, through the watched lane.
  always_comb if (started) assume ({aresetn, abort_i, m_axis_tready, s_axis_tvalid, s_axis_tlast} == 5'b10111);
  always_comb assume ({lane, s_axis_tid, cfg_valid_i, `PRIMITIVE.any_ready, `PRIMITIVE.any_idle} == 10'b00_00_0001_11);
`endif

  `include "lsh_interleaved_invariants.svh"

endmodule
