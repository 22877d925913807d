`include "checks.svh"

// gemel_hight_masked gives its cipher exactly the blocks of SP 800-38A's ECB and CTR, one at a time,
// and sends the XOR of each result's shares once.
module gemel_hight_masked_proof #(
  parameter int DATA_WIDTH
) (
  input logic aclk
);

  localparam int Beats = 64 / DATA_WIDTH, Bytes = DATA_WIDTH / 8;

  `include "ports.svh"
  logic [2:0] cfg_mode_i;
  logic cfg_decrypt_i, random_valid_i, random_ready_o;
  logic [127:0] cfg_key_i, cfg_key_mask_i;
  logic [63:0] cfg_iv_i;
  logic [9:0] random_i;

  gemel_hight_masked #(DATA_WIDTH) dut (.*);

  logic beat, malformed, ports_idle, configured, issued;
  logic sent;  // a witness

  assign configured = cfg_valid_i && cfg_ready_o;
  assign issued     = `PRIMITIVE.valid_i && `PRIMITIVE.ready_o;

  // ---- A block is gathered, enciphered, sent and released. After a fault, only the last block goes
  // on, empty and flagged.

  logic receiving_q, complete_q, last_q, fault_q, ctr_q, decrypt_q, issued_q, release_q;
  logic due, room, error, ends_block;
  logic [2:0] in_index_q, out_index_q;
  logic [7:0] keep_q, keep;
  logic [63:0] block_q, counter_q, counter, answer;
  logic [127:0] key_q;

  assign due        = complete_q && (last_q || !fault_q);
  assign room       = !due || release_q;
  assign error      = fault_q || (!ctr_q && keep_q != '0 && keep_q != '1);
  assign keep       = error ? '0 : keep_q;
  assign counter    = {<<8{counter_q}};
  assign answer     = `PRIMITIVE.block_o ^ `PRIMITIVE.block_mask_o ^ (ctr_q ? block_q : '0);
  assign ends_block = keep >> Bytes * (out_index_q + 1) == '0;

  always_ff @(posedge aclk) begin
    release_q <= sent && ends_block;
    if (issued) {issued_q, counter_q} <= {1'b1, counter_q + 64'd1};
    if (sent) out_index_q <= ends_block ? '0 : out_index_q + 1'b1;
    if (room) {complete_q, issued_q} <= '0;
    if (configured) begin
      {receiving_q, fault_q, ctr_q} <= {1'b1, !(cfg_mode_i inside {3'd0, 3'd2}), cfg_mode_i == 3'd2};
      {key_q, decrypt_q} <= {cfg_key_i ^ cfg_key_mask_i, cfg_decrypt_i && cfg_mode_i != 3'd2};
      counter_q <= {<<8{cfg_iv_i}};
    end
    if (beat) begin
      if (in_index_q == '0) keep_q <= '0;
      for (int i = 0; i < Beats; i++) begin
        if (in_index_q == 3'(i)) {block_q[i*DATA_WIDTH+:DATA_WIDTH], keep_q[i*Bytes+:Bytes]} <= {s_axis_tdata, s_axis_tkeep};
      end
      {receiving_q, last_q, fault_q} <= {!s_axis_tlast, s_axis_tlast, fault_q || malformed || s_axis_tuser != '0};
      {complete_q, in_index_q} <= s_axis_tlast || in_index_q == 3'(Beats - 1) ? 4'b1000 : 4'(in_index_q + 1);
    end
    if (clear) {receiving_q, complete_q, issued_q, release_q, in_index_q, out_index_q, block_q, key_q, counter_q} <= '0;
  end

  `CHECK(one_message_at_a_time, cfg_ready_o == (!receiving_q && !complete_q))
  `CHECK(takes_beats_when_it_can, s_axis_tready == (u_ports.draining_q || (receiving_q && room)))
  `CHECK(issues_each_block_once, issued == (due && !issued_q) && (`PRIMITIVE.idle_o || (due && issued_q && !release_q)))
  `CHECK(direction, !due || `PRIMITIVE.decrypt_i == decrypt_q)
  `CHECK(sends_a_result, sent == (issued_q && !release_q && `PRIMITIVE.idle_o && !u_ports.stalled && !u_ports.closing_q))
  `CHECK(cipher_is_cleared, `PRIMITIVE.started && `PRIMITIVE.clear_i == clear)
  `CHECK(takes_random_words_while_it_works, random_ready_o == !`PRIMITIVE.idle_o &&
                                            `PRIMITIVE.random_valid_i == random_valid_i)
  `CHECK(idle, idle_o == (ports_idle && !receiving_q && !complete_q))
  `LEMMA(holds_the_key, (`PRIMITIVE.key_i ^ `PRIMITIVE.key_mask_i) == key_q)
  `LEMMA(block, !issued || `PRIMITIVE.block_i == (ctr_q ? counter : block_q))

  port_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_ports (
    .next_data (DATA_WIDTH'(answer >> DATA_WIDTH * out_index_q)),
    .next_keep (Bytes'(keep >> Bytes * out_index_q)),
    .next_last (last_q && ends_block),
    .next_error(error),
    .owes_work (!(random_ready_o && !random_valid_i) && (due || (receiving_q ? s_axis_tvalid : cfg_valid_i))),
    .works     (configured || beat || issued || sent || `PRIMITIVE.working),
    .*
  );

  `include "hight_masked_invariants.svh"

endmodule
