// Ties the lanes, the input and the output to gemel_lsh_interleaved_proof.sv.

`define OUTPUT dut.u_output

// The lanes' registers, and the watched lane's own.
struct packed {
  logic padding, full, ended, one_owed, error, pushed, from_port, writes_beat, writes_one;
  logic [1:0] shift, blank;
  logic [3:0] count;
  logic [1:0][7:0][63:0] columns;
} insides[4], own;
logic [3:0] sending, unread;

for (genvar l = 0; l < 4; l++) begin : g_lane
  `define LANE dut.g_lane[l].u_lane
  assign insides[l] = {
    `LANE.padding_q, `LANE.full_q, `LANE.ended_q, `LANE.one_owed_q, `LANE.error_q, `LANE.pushed_q,
    `LANE.from_port_q, `LANE.writes_beat_q, `LANE.writes_one_q, `LANE.shift_q, `LANE.blank_q,
    `LANE.count_q, `LANE.g_column[1].words_q, `LANE.g_column[0].words_q
  };
  assign {sending[l], unread[l]} = {`LANE.sending_q, `LANE.unread_q};
  assign quiet[l] = `LANE.cfg_ready_o && !`LANE.answer_due_o && !dut.u_input.open_q[l] && !dut.u_input.waiting_q[l];
end

assign own = insides[lane];

assign starts = !wiping && `OUTPUT.start_i;
assign sent = `OUTPUT.u_output.valid_i;
assign turn = dut.turn_q;
assign holding = dut.u_input.waiting_q;
assign core_padded = dut.u_input.padded;
assign output_free = dut.output_free;
assign others_form = {`OUTPUT.short_i, `OUTPUT.error_i};
assign block_request = dut.u_block_arbiter.request_i;
assign block_skip = dut.u_block_arbiter.skip_q;
assign answer_request = dut.u_answer_arbiter.request_i;
assign answer_skip = dut.u_answer_arbiter.skip_q;
assign rows_free = sending == '0;

`CHECK(wipes_in_time, dut.wipe_q == ~({WipeCycles{1'b1}} << wipe_left_q) && wipe_left_q <= WipeCycles)
`CHECK(follows_the_packets, {dut.u_input.open_q[lane], dut.u_input.dropping_q[lane]} == {u_ports.input_open_q, u_ports.draining_q})
`CHECK(holds_its_flags, !held_q || {dut.u_input.last_q, dut.spills, dut.u_input.malformed} == held_beat_q[2:0])
`LEMMA(holds_its_data, !held_q || held_beat_q.malformed || dut.u_input.padded == held_beat_q.padded)

`CHECK(nothing_between_messages, open_q || {one_owed_q, complete_q, count_q, leaving} == '0)
`CHECK(one_block_at_a_time, $countones({complete_q, taken_q}) <= 1 && (!(complete_q || taken_q[9:1] != '0) || count_q == '0))
`CHECK(keeps_step, wiping || {dut.room[lane], own.padding, own.full, sending[lane]} == {room, pads, complete_q, leaving})
`CHECK(counts_the_words, wiping || 4'(own.count + own.pushed) == count_q)
`CHECK(knows_the_end, !open_q || (own.ended == ended_q && (ended_q || !one_owed_q)))
`CHECK(owes_the_one, wiping || one_owed_q == (own.pushed ? own.from_port && dut.spills : own.one_owed))
`CHECK(knows_the_variant, !open_q || dut.block_short[lane] == short_q)
`CHECK(knows_the_start, !open_q || (leaving ? !first_q : dut.block_first[lane] == first_q))
`CHECK(knows_the_error, !open_q || error_q == (own.error || (own.from_port && dut.u_input.malformed) ||
                                               (own.writes_beat && dut.malformed)))
`CHECK(one_lane_sends, wiping || ($countones(sending) <= 1 && $countones(dut.taken_q) <= 1 && (!leaving || dut.taken_q == taken_q[8:1])))
`CHECK(sends_for_eight_cycles, wiping || (dut.rows_free_q == (sending == '0) && dut.rows_free_q == (dut.taken_q == '0)))

`CHECK(writes_what_it_pushed, wiping || (own.pushed == pushed_q[1] && 5'(pushed_q[1]) + pushed_q[2] <= {complete_q, count_q}))
`CHECK(writes_after_reading, (!taken_q[10] || count_q == pushed_q[1]) && (!taken_q[11] || count_q <= 2))
`CHECK(shifts_in_step, wiping || was_wiping_q || own.shift[column] == (taken_q[9:2] != '0 || (pushed_q[2] && written[0] == column)))
`CHECK(blanks_only_what_it_shifts, wiping || (own.blank & ~own.shift) == '0)
`CHECK(is_read_alone, taken_q[9:2] == '0 || ~unread == 4'b1 << lane)
`LEMMA(message_is_padded, !is_written || expected2_q == (own.blank[column] ? 64'(own.writes_one) << 7 : dut.padded))
`LEMMA(buffers_the_word, !is_buffered || own.columns[column][3'(row - rows_written - rows_read)] == word_q)

`CHECK(knows_what_is_due, due_q == (!wiping && dut.answer_due[lane]))
`CHECK(knows_the_answer, !due_q || {dut.answer_short[lane], dut.answer_error[lane]} == {due_short_q, due_error_q})
`CHECK(follows_the_answer, wiping || `OUTPUT.started_q == starts_q)
`CHECK(knows_its_form, !answering || {`OUTPUT.short_q, `OUTPUT.error_q} == {answer_short_q, failed_q})
`CHECK(sends_in_order, !answering || 3'(`OUTPUT.index_q) == (sending_q ? index_q : 3'd0))
`CHECK(follows_the_port, {`OUTPUT.u_output.open_q, `OUTPUT.u_output.aborted_q} == {u_ports.output_open_q, u_ports.closing_q})
`CHECK(shifts_the_digest, wipe_left_q == WipeCycles || `OUTPUT.move_q == (was_wiping_q || was_sent_q || starts_q[3]))
`CHECK(copies_the_digest, wipe_left_q == WipeCycles || {`OUTPUT.copy_q, `OUTPUT.copy_top_q} ==
                          {starts_q[3] && !failed_q, starts_q[3] && !failed_q && !answer_short_q})
`LEMMA(holds_the_digest, wiping || `OUTPUT.digest_q == digest_q >> 64 * 3'(index_q - was_sent_q))
`LEMMA(wipes_the_digest, !wiping || `OUTPUT.digest_q >> 64 * (wipe_left_q > 6 ? wipe_left_q - 6 : 0) == '0)
