`include "checks.svh"

// What a hash core must make of its ports: a padded message cut into units (a restored state, then
// blocks), and afterwards the leading bits of the result. Each thing happens in the first cycle in
// which it can, so only the primitive decides how long a message takes.
module hash_monitor #(
  parameter int DATA_WIDTH = 64,
  parameter int STATE_BITS = 1600,
  parameter int UNIT_BITS  = 1600,
  parameter bit KECCAK     = 1
) (
  input  logic                    aclk, aresetn, abort_i, idle_o, cfg_valid_i, cfg_ready_o,
  input  logic                    s_axis_tvalid, s_axis_tready, s_axis_tlast,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic [2:0]              s_axis_tuser,
  input  logic                    m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser,
  input  logic [DATA_WIDTH-1:0]   m_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] m_axis_tkeep,

  // The configuration ports, decoded as the standard has it.
  input  logic                    cfg_illegal, cfg_restore, cfg_save, cfg_extendable,
  input  logic [7:0]              cfg_last_beat, cfg_suffix,
  input  logic [31:0]             cfg_bits,
  input  logic                    stop,          // counts in every cycle

  input  logic                    primitive_ready, primitive_idle, primitive_working, primitive_clear,
  input  logic                    room,          // a beat has somewhere to go
  input  logic                    squeezed,
  input  logic [STATE_BITS-1:0]   result,

  output logic                    started, clear,
  output logic                    taken,         // the unit goes to the primitive on this edge
  output logic [UNIT_BITS-1:0]    unit_q,
  output logic                    first_q, restoring_q, final_q, is_block,
  output logic [7:0]              last_beat_q,
  output logic                    sending_q, saving_q, wipe_due_q
);

  localparam int Bytes = DATA_WIDTH / 8;

  logic beat, malformed, ports_idle;
  logic written, core_spills;  // witnesses, like `taken`
  logic [DATA_WIDTH-1:0] write_data;

  // ---- Padding, a bit at a time: the message, then the suffix, then zeros

  logic open_q, receiving_q, spill_due_q, complete_q, save_q, error_q, extendable_q;
  logic [7:0] index_q, suffix_q, spill_q;
  logic [31:0] bits_q;

  // Where bit n of a string lies on the bus.
  function automatic int place(int n);
    return KECCAK ? n : n ^ 7;
  endfunction

  logic [8:0] length;
  logic [DATA_WIDTH+7:0] suffix, message_mask, padding, padded;
  logic spills, ends_message, misaligned, writable;

  always_comb begin
    length = '0;
    for (int b = 0; b < Bytes; b++) if (s_axis_tkeep[b]) length = 9'(8 * b + 8) - 9'(s_axis_tuser);
    suffix = '0;
    for (int n = 0; n < 8; n++) suffix[n] = suffix_q[place(n)];
    padding      = suffix << length;
    message_mask = ~({DATA_WIDTH + 8{1'b1}} << length);
    for (int n = 0; n < DATA_WIDTH + 8; n++) begin
      padded[place(n)] = n < DATA_WIDTH && message_mask[n] ? s_axis_tdata[place(n % DATA_WIDTH)] : padding[n];
    end
  end

  // Keccak's closing bit needs a place of its own. What a malformed beat gives is the core's choice.
  assign spills = malformed ? core_spills : (padding >> (DATA_WIDTH - KECCAK)) != '0;
  assign ends_message = spill_due_q || (s_axis_tlast && !spills);
  assign misaligned = (!spill_due_q && (restoring_q || save_q) && s_axis_tuser != '0) ||
      (ends_message && (restoring_q || (save_q && (index_q != '0 || (!spill_due_q && length != '0)))));
  assign is_block = !restoring_q && !(save_q && final_q);
  assign writable = room && !complete_q;

  always_ff @(posedge aclk) begin
    if (cfg_valid_i && cfg_ready_o) begin
      {open_q, receiving_q, first_q, restoring_q, save_q} <= {3'b111, cfg_restore, cfg_save};
      {error_q, last_beat_q, suffix_q} <= {cfg_illegal, cfg_last_beat, cfg_suffix};
      {bits_q, extendable_q} <= cfg_save ? {STATE_BITS, 1'b0} : {cfg_bits, cfg_extendable};
    end
    if (written) begin
      for (int i = 0; i < UNIT_BITS / DATA_WIDTH; i++) begin
        if (index_q == 8'(i)) unit_q[i*DATA_WIDTH+:DATA_WIDTH] <= write_data;
      end
      index_q     <= index_q + 1'b1;
      receiving_q <= beat && !s_axis_tlast;
      spill_due_q <= beat && s_axis_tlast && spills;
      spill_q     <= padded[DATA_WIDTH+:8];
      final_q     <= ends_message;
      complete_q  <= ends_message || index_q == (restoring_q ? 8'(STATE_BITS / DATA_WIDTH - 1) : last_beat_q);
      error_q     <= error_q || misaligned || (beat && malformed);
    end
    if (taken || clear) {unit_q, index_q, complete_q, first_q, restoring_q} <= '0;
    if ((taken && final_q) || clear) {open_q, receiving_q, spill_due_q, final_q} <= '0;
  end

  `CHECK(one_message_at_a_time, cfg_ready_o == !open_q)
  `CHECK(takes_beats_when_it_can, s_axis_tready == (u_ports.draining_q || (receiving_q && writable)))
  `CHECK(writes_when_it_can, written == (beat || (spill_due_q && writable)))
  `CHECK(message_is_padded, !beat || malformed || write_data == padded[DATA_WIDTH-1:0])
  `CHECK(padding_spills, !(written && spill_due_q) || error_q || write_data == DATA_WIDTH'(spill_q))
  `CHECK(hands_over_whole_units, taken == (complete_q && primitive_ready && !sending_q && !wipe_due_q))

  `include "result_monitor.svh"

  port_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_ports (
    .next_error(failed_q),
    .owes_work (sending_q || complete_q || spill_due_q || (receiving_q && s_axis_tvalid)),
    .works     (written || taken || sent || squeezed || primitive_working),
    .*
  );

  `include "hash_invariants.svh"

endmodule
