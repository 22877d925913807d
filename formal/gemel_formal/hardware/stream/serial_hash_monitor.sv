`include "checks.svh"

// What a tiny hash core must make of its ports: the padded message, a byte at a time, for a
// primitive that has been cleared since the message before; and then that primitive's result.
module serial_hash_monitor #(
  parameter bit         KECCAK      = 1,
  parameter logic [7:0] SUFFIX      = 1,  // as a string, from bit 0: up to the padding's first 1
  parameter int         SUFFIX_BITS = 1
) (
  input  logic       aclk, aresetn, abort_i, idle_o, cfg_valid_i, cfg_ready_o, cfg_illegal,
  input  logic       s_axis_tvalid, s_axis_tready, s_axis_tkeep, s_axis_tlast,
  input  logic [7:0] s_axis_tdata,
  input  logic [2:0] s_axis_tuser,
  input  logic       m_axis_tvalid, m_axis_tready, m_axis_tkeep, m_axis_tlast, m_axis_tuser,
  input  logic [7:0] m_axis_tdata,
  output logic       started, clear, open
);

  logic beat, malformed, ports_idle, taken, finished, given, last;
  logic sent, core_spills;  // witnesses

  assign taken    = `PRIMITIVE.valid && `PRIMITIVE.ready_o;
  assign finished = `PRIMITIVE.finish && `PRIMITIVE.ready_o;
  assign given    = `PRIMITIVE.valid_o && `PRIMITIVE.result_ready;
  assign last     = `PRIMITIVE.last_o;

  // ---- Padding, as a string of bits: the message, the suffix, zeros, and Keccak's closing 1

  function automatic logic [7:0] as_string(logic [7:0] on_bus);
    logic [7:0] reversed;
    reversed = {<<{on_bus}};
    return KECCAK ? on_bus : reversed;
  endfunction

  logic receiving_q, padding_q, sending_q, error_q, fits, ends;
  logic [3:0] length;
  logic [7:0] spill_q;
  logic [15:0] bits;

  assign length = s_axis_tkeep ? 4'd8 - 4'(s_axis_tuser) : '0;
  assign bits   = padding_q ? 16'(spill_q)
                            : (16'(as_string(s_axis_tdata)) & ~('1 << length)) | 16'(SUFFIX) << length;
  // What a malformed beat gives is the core's choice.
  assign fits   = malformed ? !core_spills : length + SUFFIX_BITS + KECCAK <= 8;
  assign ends   = last && (padding_q || (s_axis_tlast && fits));
  assign open   = receiving_q || padding_q || sending_q;

  // A wipe lasts from a clear to the primitive's first offer. The first begins as a reset ends.
  logic used_q, resetting_q, wiping_q, wipe_due_q, answered, wipe_due, wiping, running;
  logic has_run_q = 1'b0;

  assign answered = sent && (last || error_q);
  assign wipe_due = wipe_due_q || (resetting_q && aresetn);
  assign wiping   = wipe_due || (wiping_q && !`PRIMITIVE.ready_o);
  assign running  = has_run_q || aresetn;

  always_ff @(posedge aclk) begin
    if (cfg_valid_i && cfg_ready_o) {receiving_q, error_q} <= {1'b1, cfg_illegal};
    if (beat) {receiving_q, error_q} <= {!s_axis_tlast, error_q || malformed};
    if (taken) begin
      {padding_q, sending_q} <= {(padding_q || s_axis_tlast) && !ends, ends};
      spill_q <= 8'((padding_q ? '0 : 16'(SUFFIX) << length) >> 8);
    end
    if (clear || answered) {receiving_q, padding_q, sending_q} <= '0;

    used_q     <= !`PRIMITIVE.clear && (used_q || taken);
    wipe_due_q <= answered || (clear && !wiping);
    {resetting_q, wiping_q, has_run_q} <= {!aresetn, wiping, running};
  end

  `CHECK(one_message_at_a_time, cfg_ready_o == !open)
  `CHECK(starts_from_a_clear, !running || open || !used_q || `PRIMITIVE.clear)
  `CHECK(is_cleared_just_between_messages, !running || (`PRIMITIVE.clear == wipe_due && !(open && wipe_due)))
  `CHECK(takes_beats_when_it_can, s_axis_tready == (u_ports.draining_q || (receiving_q && `PRIMITIVE.ready_o)))
  `CHECK(hands_over_when_it_can, taken == (beat || (padding_q && `PRIMITIVE.ready_o)))
  `CHECK(message_is_padded, !taken || error_q || (beat && malformed) ||
                            as_string(`PRIMITIVE.data) == (bits[7:0] | {KECCAK && ends, 7'd0}))
  `CHECK(finishes_when_it_can, finished == (sending_q && `PRIMITIVE.ready_o))
  `CHECK(finishes_after_a_block, !open || !`PRIMITIVE.misused)
  `CHECK(sends_when_it_can, sent == (sending_q && `PRIMITIVE.valid_o && !u_ports.stalled && !u_ports.closing_q))
  `CHECK(sends_each_byte_once, !open || (given == sent && !`PRIMITIVE.u_contract.done_q))
  `CHECK(holds_settings_only_in_a_message, !`PRIMITIVE.started || open || `PRIMITIVE.clear || !`PRIMITIVE.must_hold)
  `CHECK(idle, idle_o == (ports_idle && !open))

  port_monitor #(.DATA_WIDTH(8)) u_ports (
    .next_data (`PRIMITIVE.byte_o),
    .next_keep (!error_q),
    .next_last (last || error_q),
    .next_error(error_q),
    .owes_work (sending_q || padding_q || (receiving_q && s_axis_tvalid)),
    .works     (taken || finished || sent || `PRIMITIVE.working),
    .*
  );

  `include "serial_hash_invariants.svh"

endmodule
