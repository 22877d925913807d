`include "checks.svh"

// gemel_hight gives its cipher exactly the blocks of SP 800-38A's ECB, CBC and CTR, and sends each
// result once. Every mode is cipher(x) ^ mask, with the mask carried in the block's tag.
module gemel_hight_proof #(
  parameter int DATA_WIDTH,
  parameter int MODES,
  parameter int PIPELINED,
  parameter int ROUNDS_PER_CYCLE,
  parameter int HOLD_KEY,
  parameter int SHARED_ROUND
) (
  input logic aclk
);

  localparam int Beats = 64 / DATA_WIDTH, Bytes = DATA_WIDTH / 8;

  `include "ports.svh"
  logic [2:0] cfg_mode_i;
  logic cfg_decrypt_i;
  logic [127:0] cfg_key_i;
  logic [63:0] cfg_iv_i;

  gemel_hight #(DATA_WIDTH, MODES, PIPELINED, ROUNDS_PER_CYCLE, HOLD_KEY, SHARED_ROUND) dut (.*);

  typedef struct packed {
    logic [63:0] data;  // the mask going in; the finished bytes coming out
    logic [7:0]  keep;
    logic        last, error, feeds_back;
  } tag_t;

  function automatic logic is_sound(tag_t tag);
    return (tag.last ? (tag.keep & (tag.keep + 1'b1)) == '0 : &tag.keep) &&
           (!tag.error || (tag.last && tag.keep == '0));
  endfunction

  logic beat, malformed, ports_idle, configured, issued, returned;
  logic sent;  // a witness
  tag_t tag_in, tag_out;

  assign configured = cfg_valid_i && cfg_ready_o;
  assign issued     = `PRIMITIVE.valid_i && `PRIMITIVE.ready_o;
  assign returned   = `PRIMITIVE.valid_o && `PRIMITIVE.ready_i;
  assign tag_in     = `PRIMITIVE.tag_i;
  assign tag_out    = `PRIMITIVE.tag_o;

  // ---- Beats to blocks. After a fault, only the last block goes on, empty and flagged.

  logic known, receiving_q, complete_q, last_q, fault_q, cbc_q, ctr_q, decrypt_q, waiting_q;
  logic due, room, error;
  logic [2:0] index_q;
  logic [7:0] keep_q;
  logic [63:0] block_q, chain_q, counter, next_counter;
  logic [127:0] key_q;

  assign known        = 1'(MODES >> cfg_mode_i);
  assign due          = complete_q && (last_q || !fault_q);
  assign room         = `PRIMITIVE.ready_o && !waiting_q;
  assign error        = fault_q || (!ctr_q && keep_q != '0 && keep_q != '1);
  assign counter      = {<<8{chain_q}};
  assign next_counter = {<<8{counter + 64'd1}};

  always_ff @(posedge aclk) begin
    if (issued) begin
      chain_q   <= ctr_q ? next_counter : block_q;
      waiting_q <= tag_in.feeds_back;
    end
    if (returned && tag_out.feeds_back) {chain_q, waiting_q} <= {`PRIMITIVE.block_o, 1'b0};
    if (room) complete_q <= 1'b0;
    if (configured) begin
      {receiving_q, fault_q, key_q, chain_q} <= {1'b1, !known, cfg_key_i, cfg_iv_i};
      {cbc_q, ctr_q} <= {known && cfg_mode_i == 3'd1, (known && cfg_mode_i == 3'd2) || MODES == 'b100};
      decrypt_q <= cfg_decrypt_i && !(known && cfg_mode_i == 3'd2) && MODES != 'b100;
    end
    if (beat) begin
      if (index_q == '0) keep_q <= '0;
      for (int i = 0; i < Beats; i++) begin
        if (index_q == 3'(i)) begin
          {block_q[i*DATA_WIDTH+:DATA_WIDTH], keep_q[i*Bytes+:Bytes]} <= {s_axis_tdata, s_axis_tkeep};
        end
      end
      {receiving_q, last_q} <= {!s_axis_tlast, s_axis_tlast};
      fault_q    <= fault_q || malformed || s_axis_tuser != '0;
      complete_q <= s_axis_tlast || index_q == 3'(Beats - 1);
      index_q    <= s_axis_tlast || index_q == 3'(Beats - 1) ? '0 : index_q + 1'b1;
    end
    if (clear) {receiving_q, complete_q, waiting_q, index_q, block_q, key_q, chain_q} <= '0;
  end

  logic cbc_encrypt;
  assign cbc_encrypt = cbc_q && !decrypt_q;

  `CHECK(one_message_at_a_time, cfg_ready_o == (!receiving_q && !complete_q && ((PIPELINED != 0 && HOLD_KEY == 0) || `PRIMITIVE.idle_o)))
  `CHECK(takes_beats_when_it_can, s_axis_tready == (u_ports.draining_q || (receiving_q && (!complete_q || room))))
  `CHECK(issues_a_whole_block, issued == (due && room))
  `CHECK(direction, !issued || `PRIMITIVE.decrypt_i == decrypt_q)
  `CHECK(tag, !issued || (is_sound(tag_in) && tag_in[10:0] == {error ? 8'h00 : keep_q, last_q, error, cbc_encrypt && !last_q}))
  `CHECK(feedback_is_awaited, !(returned && tag_out.feeds_back) || (waiting_q && !configured))
  `LEMMA(holds_the_key, `PRIMITIVE.key_i == key_q)
  `LEMMA(block, !issued || `PRIMITIVE.block_i == (ctr_q ? chain_q : cbc_encrypt ? block_q ^ chain_q : block_q))
  `LEMMA(mask, !issued || tag_in.data == (ctr_q ? block_q : cbc_q && decrypt_q ? chain_q : '0))

  // ---- Results to beats. The core may set one result aside while it sends it.

  logic aside_q, has_head, ends_block, done;
  logic [2:0] out_index_q;
  tag_t fresh, set_aside_q, head;

  assign fresh      = {`PRIMITIVE.block_o ^ tag_out.data, tag_out[10:0]};
  assign head       = aside_q ? set_aside_q : fresh;
  assign has_head   = aside_q || `PRIMITIVE.valid_o;
  assign ends_block = head.keep >> Bytes * (out_index_q + 1) == '0;
  assign done       = sent && ends_block;

  always_ff @(posedge aclk) begin
    if (sent) out_index_q <= done ? '0 : out_index_q + 1'b1;
    {aside_q, set_aside_q} <= {(aside_q || returned) && !done, head};
    if (clear) {aside_q, out_index_q} <= '0;
  end

  `CHECK(sends_a_result, sent == (has_head && !u_ports.stalled && !u_ports.closing_q))
  `CHECK(takes_each_result_once, PIPELINED != 0 ? `PRIMITIVE.ready_i == !aside_q : returned == done)
  `CHECK(cipher_is_cleared, `PRIMITIVE.started && `PRIMITIVE.clear_i == clear)
  `CHECK(idle, idle_o == (ports_idle && !receiving_q && !complete_q && `PRIMITIVE.idle_o && !aside_q))

  port_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_ports (
    .next_data (DATA_WIDTH'(head.data >> DATA_WIDTH * out_index_q)),
    .next_keep (Bytes'(head.keep >> Bytes * out_index_q)),
    .next_last (head.last && ends_block),
    .next_error(head.error),
    .owes_work (has_head || !`PRIMITIVE.idle_o || due || (receiving_q ? s_axis_tvalid : cfg_valid_i)),
    .works     (configured || beat || issued || sent || `PRIMITIVE.working),
    .*
  );

  `include "hight_invariants.svh"

endmodule
