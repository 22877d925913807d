`include "checks.svh"

// gemel_hight_tiny gives its cipher the message's bytes under the configured key, and sends the
// result of each block that came before any fault.
module gemel_hight_tiny_proof #(
  parameter int DATA_WIDTH,
  parameter int MODES
) (
  input logic aclk
);

  `include "ports.svh"
  logic [2:0] cfg_mode_i;
  logic cfg_decrypt_i;
  logic [127:0] cfg_key_i;
  logic [63:0] cfg_iv_i;

  gemel_hight_tiny dut (.*);

  logic beat, malformed, ports_idle, configured, taken, given, last;
  logic sent;  // a witness

  assign configured = cfg_valid_i && cfg_ready_o;
  assign taken      = `PRIMITIVE.valid && `PRIMITIVE.ready_o;
  assign given      = `PRIMITIVE.valid_o && `PRIMITIVE.result_ready;
  assign last       = `PRIMITIVE.last_o;

  logic receiving_q, fault_q, partial_q;
  logic owes_block_q, owes_end_q;  // a whole block's result; an empty last beat
  logic open, sound, partial, spoils, next_last;
  logic [128:0] settings_q;

  assign open      = receiving_q || owes_block_q || owes_end_q;
  assign sound     = open && !fault_q;
  assign partial   = s_axis_tkeep ? !last : partial_q;
  assign spoils    = fault_q || malformed || s_axis_tuser != '0 || (s_axis_tlast && partial);
  assign next_last = owes_end_q || (last && !receiving_q);

  always_ff @(posedge aclk) begin
    if (configured) begin
      {receiving_q, partial_q, fault_q} <= {2'b10, cfg_mode_i != 3'd0};
      settings_q <= {cfg_decrypt_i, cfg_key_i};
    end
    if (sent && last) owes_block_q <= 1'b0;
    if (sent) owes_end_q <= 1'b0;
    if (beat) begin
      {receiving_q, partial_q, fault_q} <= {!s_axis_tlast, partial, spoils};
      owes_block_q <= !spoils && s_axis_tkeep && last;
      owes_end_q   <= s_axis_tlast && (spoils || !s_axis_tkeep);
    end
    if (clear) {receiving_q, owes_block_q, owes_end_q} <= '0;
  end

  `CHECK(one_message_at_a_time, cfg_ready_o == !open)
  `CHECK(is_cleared_outside_a_sound_message, `PRIMITIVE.started && `PRIMITIVE.clear == (clear || !sound))
  `CHECK(takes_beats_when_it_can, s_axis_tready == (u_ports.draining_q || (receiving_q && (fault_q || `PRIMITIVE.ready_o))))
  `CHECK(hands_over_each_byte, !sound || taken == (beat && s_axis_tkeep))
  `CHECK(awaits_each_result, !sound || `PRIMITIVE.u_contract.giving_q == owes_block_q)
  `CHECK(sends_when_it_can, sent == ((owes_end_q || (owes_block_q && `PRIMITIVE.valid_o)) && !u_ports.stalled && !u_ports.closing_q))
  `CHECK(sends_each_byte_once, !sound || given == (sent && owes_block_q))
  `CHECK(idle, idle_o == (ports_idle && !open))
  `LEMMA(hands_over_the_data, `PRIMITIVE.data == s_axis_tdata)
  `LEMMA(holds_the_settings, !sound || {`PRIMITIVE.taken_decrypt, `PRIMITIVE.taken_key} == settings_q)

  port_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_ports (
    .next_data (`PRIMITIVE.byte_o),
    .next_keep (!owes_end_q),
    .next_error(fault_q),
    .owes_work (owes_block_q || owes_end_q || (receiving_q ? s_axis_tvalid : cfg_valid_i)),
    .works     (configured || beat || sent || (sound && `PRIMITIVE.working)),
    .*
  );

  `include "hight_tiny_invariants.svh"

endmodule
