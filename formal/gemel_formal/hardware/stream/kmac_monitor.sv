`include "checks.svh"

// What a KMAC core must make of its ports: the header, the packet and the trailer of SP 800-185 in
// padded blocks, and afterwards the leading bits of the result. Each thing happens in the first
// cycle in which it can. A value that the core holds in shares is given here as their XOR.
module kmac_monitor #(
  parameter int SHARES, DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES
) (
  input  logic                      aclk, aresetn, abort_i, idle_o, cfg_valid_i, cfg_ready_o,
  input  logic [3:0]                cfg_mode_i,
  input  logic [31:0]               cfg_output_bits_i,
  input  logic [8*KEY_BYTES-1:0]    cfg_key,
  input  logic [8*NAME_BYTES-1:0]   cfg_name_i,
  input  logic [8*CUSTOM_BYTES-1:0] cfg_custom_i,
  input  logic [15:0]               cfg_key_bytes_i, cfg_name_bytes_i, cfg_custom_bytes_i,
  input  logic                      s_axis_tvalid, s_axis_tready, s_axis_tlast,
  input  logic [DATA_WIDTH-1:0]     s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0]   s_axis_tkeep,
  input  logic [2:0]                s_axis_tuser,
  input  logic                      m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser,
  input  logic [DATA_WIDTH-1:0]     m_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0]   m_axis_tkeep,

  input  logic [1599:0]             block, result,
  input  logic                      starved,  // the permutation is waiting for a random word

  output logic                      started, clear
);

  localparam int Bytes = DATA_WIDTH / 8, STATE_BITS = 8 * 168, KECCAK = 1;

  logic beat, malformed, ports_idle, configured, request, taken, squeezed, header_written, written;
  logic header_due, header_last, ends_message;  // witnesses
  logic [8*KEY_BYTES-1:0] held_key;
  logic [16*KEY_BYTES+15:0] key_registers;  // of either share
  logic [7:0] header_byte;
  logic [8:0] core_length;
  logic [DATA_WIDTH-1:0] write_data;

  assign configured  = cfg_valid_i && cfg_ready_o;
  assign request     = `PRIMITIVE.valid_i && `PRIMITIVE.ready_o;
  assign taken       = request && `PRIMITIVE.absorb_i;
  assign squeezed    = request && !`PRIMITIVE.absorb_i;

  // ---- The settings, as the standard has them

  logic cfg_keyed, cfg_illegal, cfg_has_header, begins;
  logic [31:0] encoded_length;
  logic [47:0] cfg_trailer;

  assign cfg_keyed      = cfg_mode_i >= 4'd2 && cfg_mode_i <= 4'd5;
  assign cfg_illegal    = cfg_mode_i > 4'd5 || cfg_custom_bytes_i > CUSTOM_BYTES ||
                          (cfg_keyed ? cfg_key_bytes_i > KEY_BYTES : cfg_name_bytes_i > NAME_BYTES);
  assign cfg_has_header = cfg_keyed || {cfg_name_bytes_i, cfg_custom_bytes_i} != '0;
  assign begins         = configured && cfg_has_header && !cfg_illegal;
  assign encoded_length = cfg_mode_i >= 4'd4 ? '0 : cfg_output_bits_i;

  // Built from its end: the suffix, and before it right_encode's count and digits.
  always_comb begin
    logic [7:0] digits;
    digits = 8'd1;
    for (int n = 1; n < 4; n++) if (encoded_length >> 8 * n != '0) digits = 8'(n + 1);
    cfg_trailer = cfg_has_header ? 48'h04 : 48'h1f;
    if (cfg_keyed) begin
      cfg_trailer = {cfg_trailer[39:0], digits};
      for (int n = 0; n < 4; n++) if (n < digits) cfg_trailer = {cfg_trailer[39:0], encoded_length[8*n+:8]};
    end
  end

  // ---- Blocks

  logic open_q, receiving_q, spill_due_q, complete_q, final_q, error_q;
  logic [7:0] rate_q, place_q, next_place;
  logic [31:0] bits_q;
  logic [47:0] trailer_q;
  logic [1599:0] block_q, closing_bit;

  kmac_header_monitor #(KEY_BYTES, NAME_BYTES, CUSTOM_BYTES) u_header (.*);

  logic [8:0] length;
  logic [DATA_WIDTH+47:0] trailer, joined;
  logic spills;

  // Where a malformed beat ends is the core's choice.
  always_comb begin
    length = 9'(8 * $countones(s_axis_tkeep)) - 9'(s_axis_tuser);
    if (malformed) length = core_length;
    if (spill_due_q) length = '0;
    trailer = (DATA_WIDTH + 48)'(trailer_q) << length;
    joined  = trailer;
    for (int n = 0; n < DATA_WIDTH; n++) if (n < length) joined[n] = s_axis_tdata[n];
  end

  // The closing bit needs a place of its own.
  assign spills         = trailer >> (DATA_WIDTH - 1) != '0;
  assign header_written = header_due && !complete_q;
  assign written        = beat || (spill_due_q && !complete_q);
  assign next_place     = place_q + (header_due ? 8'd1 : 8'(Bytes));
  assign closing_bit    = rate_q == 8'd168 ? 1600'(1) << 1343 : 1600'(1) << 1087;

  always_ff @(posedge aclk) begin
    if (configured) begin
      {open_q, receiving_q, error_q, bits_q, trailer_q} <= {2'b11, cfg_illegal, cfg_output_bits_i, cfg_trailer};
      rate_q <= cfg_mode_i % 2 == 0 ? 8'd168 : 8'd136;
    end
    if (header_written) begin
      for (int i = 0; i < 168; i++) if (place_q == 8'(i)) block_q[8*i+:8] <= header_byte;
      {place_q, complete_q} <= {next_place, header_last || next_place == rate_q};
    end
    if (written) begin
      for (int i = 0; i < 168; i += Bytes) if (place_q == 8'(i)) block_q[8*i+:DATA_WIDTH] <= write_data;
      {place_q, complete_q} <= {next_place, ends_message || next_place == rate_q};
      if (spill_due_q || s_axis_tlast) trailer_q <= joined[DATA_WIDTH+:48];
      receiving_q <= beat && !s_axis_tlast;
      spill_due_q <= (spill_due_q || s_axis_tlast) && !ends_message;
      final_q     <= ends_message;
      error_q     <= error_q || (beat && malformed);
    end
    if (taken || clear) {block_q, place_q, complete_q} <= '0;
    if ((taken && final_q) || clear) {open_q, receiving_q, spill_due_q, final_q} <= '0;
  end

  logic sending_q, saving_q, wipe_due_q;

  `CHECK(leans_on_the_right_contract, `PRIMITIVE.started && `PRIMITIVE.u_contract.WIDTH == 1600 &&
                                      `PRIMITIVE.u_contract.ROUNDS == 24)
  `CHECK(one_message_at_a_time, cfg_ready_o == !open_q)
  `CHECK(header_comes_first, !header_due || receiving_q)
  `CHECK(takes_beats_when_it_can, s_axis_tready == (u_ports.draining_q || (receiving_q && !header_due && !complete_q)))
  `CHECK(hands_over_whole_blocks, taken == (complete_q && `PRIMITIVE.ready_o && !sending_q && !wipe_due_q))
  `LEMMA(joins_beat_and_trailer, !written || write_data == joined[DATA_WIDTH-1:0])
  `LEMMA(ends_after_the_trailer, !written || ends_message == ((spill_due_q || s_axis_tlast) && !spills))
  `LEMMA(absorbs_the_padded_block, block == (final_q ? block_q | closing_bit : block_q))

  logic save_q, stop, extendable_q, primitive_idle, primitive_clear;
  logic [7:0] last_beat_q;
  assign {save_q, stop, extendable_q, primitive_idle, primitive_clear} = {3'b000, `PRIMITIVE.idle_o, `PRIMITIVE.clear_i};
  assign last_beat_q = 8'(rate_q / Bytes - 1);

  `include "result_monitor.svh"

  port_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_ports (
    .next_error(failed_q),
    .owes_work (!starved && (sending_q || complete_q || spill_due_q || header_due || (receiving_q && s_axis_tvalid))),
    .works     (header_written || written || taken || sent || squeezed || `PRIMITIVE.working),
    .*
  );

  `REACH(key_is_absorbed, taken && u_header.keyed_q && !header_due && !error_q && !final_q)

  `include "kmac_invariants.svh"

endmodule
