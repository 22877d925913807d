`include "checks.svh"

// gemel_hight gives its cipher exactly the blocks of SP 800-38A's ECB, CBC and CTR, and sends each
// result once. Every mode is cipher(x) ^ mask, with the mask carried in the block's tag.
module gemel_hight_proof #(
  parameter int DATA_WIDTH,
  parameter int MODES,
  parameter int PIPELINED
) (
  input logic aclk
);

  localparam int Beats = 64 / DATA_WIDTH, Bytes = DATA_WIDTH / 8;

  `include "ports.svh"
  logic [2:0] cfg_mode_i;
  logic cfg_decrypt_i;
  logic [127:0] cfg_key_i;
  logic [63:0] cfg_iv_i;

  gemel_hight #(DATA_WIDTH, MODES, PIPELINED) dut (.*);

  typedef struct packed {
    logic [63:0] data;  // the mask going in; the finished bytes coming out
    logic [7:0]  keep;
    logic        last, error, feeds_back;
  } tag_t;

  function automatic logic is_sound(tag_t tag);
    return (tag.last ? (tag.keep & (tag.keep + 1'b1)) == '0 : &tag.keep) &&
           (!tag.error || (tag.last && tag.keep == '0));
  endfunction

  logic beat, malformed, ports_idle, configured, issued, returned, sent;
  tag_t tag_in, tag_out;

  assign configured = cfg_valid_i && cfg_ready_o;
  assign issued     = dut.u_cipher.valid_i && dut.u_cipher.ready_o;
  assign returned   = dut.u_cipher.valid_o && dut.u_cipher.ready_i;
  assign sent       = dut.u_scatter.u_output.valid_i && dut.u_scatter.u_output.ready_o;
  assign tag_in     = dut.u_cipher.tag_i;
  assign tag_out    = dut.u_cipher.tag_o;

  // ---- Beats to blocks. After a fault, only the last block goes on, empty and flagged.

  logic known, receiving_q, complete_q, last_q, fault_q, cbc_q, ctr_q, decrypt_q, waiting_q;
  logic due, room, error;
  logic [2:0] index_q;
  logic [7:0] keep_q;
  logic [63:0] block_q, chain_q, counter, next_counter;
  logic [127:0] key_q;

  assign known        = 1'(MODES >> cfg_mode_i);
  assign due          = complete_q && (last_q || !fault_q);
  assign room         = dut.u_cipher.ready_o && !waiting_q;
  assign error        = fault_q || (!ctr_q && keep_q != '0 && keep_q != '1);
  assign counter      = {<<8{chain_q}};
  assign next_counter = {<<8{counter + 64'd1}};

  always_ff @(posedge aclk) begin
    if (issued) begin
      chain_q   <= ctr_q ? next_counter : block_q;
      waiting_q <= tag_in.feeds_back;
    end
    if (returned && tag_out.feeds_back) {chain_q, waiting_q} <= {dut.u_cipher.block_o, 1'b0};
    if (room) complete_q <= 1'b0;
    if (configured) begin
      {receiving_q, fault_q, key_q, chain_q} <= {1'b1, !known, cfg_key_i, cfg_iv_i};
      {cbc_q, ctr_q} <= {known && cfg_mode_i == 3'd1, known && cfg_mode_i == 3'd2};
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

  `CHECK(one_message_at_a_time, cfg_ready_o == (!receiving_q && !complete_q && (PIPELINED != 0 || dut.u_cipher.idle_o)))
  `CHECK(takes_beats_when_it_can, s_axis_tready == (u_ports.draining_q || (receiving_q && (!complete_q || room))))
  `CHECK(issues_a_whole_block, issued == (due && room))
  `CHECK(direction, !issued || dut.u_cipher.decrypt_i == decrypt_q)
  `CHECK(tag, !issued || (is_sound(tag_in) && tag_in[10:0] == {error ? 8'h00 : keep_q, last_q, error, cbc_encrypt && !last_q}))
  `CHECK(feedback_is_awaited, !(returned && tag_out.feeds_back) || (waiting_q && !configured))
  `CHECK(knows_the_mode, !issued || {dut.cbc_q, dut.ctr_q} == {cbc_q, ctr_q})
  `CHECK(gathers_in_order, dut.u_gather.beat == beat && dut.u_gather.slot_q == Beats'(1) << index_q)
  `LEMMA(holds_the_inputs, {dut.u_cipher.key_i, dut.block, dut.chain_q} == {key_q, block_q, chain_q})
  `LEMMA(block, !issued || dut.u_cipher.block_i == (ctr_q ? chain_q : cbc_encrypt ? block_q ^ chain_q : block_q))
  `LEMMA(mask, !issued || tag_in.data == (ctr_q ? block_q : cbc_q && decrypt_q ? chain_q : '0))

  // What PDR would be slow to find. Each block in the pipeline has a tag such as went in, and only
  // the newest one can be awaited.
  if (PIPELINED != 0) begin : g_stages
    logic [33:0] filled, sound;
    assign filled = dut.u_cipher.u_contract.valid_q;
    `HINT(idles_when_empty, dut.u_cipher.idle_o == (filled == '0))
    `CHECK(waits_within_a_message, !waiting_q || receiving_q || complete_q)
    for (genvar s = 0; s < $bits(filled); s++) begin : g_stage
      tag_t tag;
      logic is_newest;
      assign tag       = dut.u_cipher.u_contract.tag_q[s];
      assign is_newest = (filled & ~('1 << s)) == '0;
      assign sound[s]  = is_sound(tag) && (!tag.feeds_back || (is_newest && waiting_q));
    end
    `HINT(holds_sound_tags, (filled & ~sound) == '0)
  end

  // ---- Results to beats. The core may set one result aside while it sends it.

  logic aside_q, has_head, ends_block, done;
  logic [2:0] out_index_q;
  tag_t fresh, set_aside_q, head;

  assign fresh      = {dut.u_cipher.block_o ^ tag_out.data, tag_out[10:0]};
  assign head       = aside_q ? set_aside_q : fresh;
  assign has_head   = aside_q || dut.u_cipher.valid_o;
  assign ends_block = head.keep >> Bytes * (out_index_q + 1) == '0;
  assign done       = sent && ends_block;

  always_ff @(posedge aclk) begin
    if (sent) out_index_q <= done ? '0 : out_index_q + 1'b1;
    {aside_q, set_aside_q} <= {(aside_q || returned) && !done, head};
    if (clear) {aside_q, out_index_q} <= '0;
  end

  `CHECK(sends_a_result, sent == (has_head && !u_ports.stalled && !u_ports.closing_q))
  `CHECK(takes_each_result_once, PIPELINED != 0 ? dut.u_cipher.ready_i == !aside_q : returned == done)
  `CHECK(cipher_is_cleared, dut.u_cipher.started && dut.u_cipher.clear_i == clear)
  `CHECK(idle, idle_o == (ports_idle && !receiving_q && !complete_q && dut.u_cipher.idle_o && !aside_q))
  `CHECK(sets_aside_alike, aside_q == (PIPELINED != 0 && !dut.result_ready))
  `LEMMA(holds_the_result, !aside_q || dut.out_block == set_aside_q.data)
  if (Beats > 1) begin : g_split
    `CHECK(scatters_in_order, dut.u_scatter.g_split.index_q == out_index_q)
  end else begin : g_whole
    `CHECK(scatters_at_once, out_index_q == '0)
  end

  port_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_ports (
    .next_data (DATA_WIDTH'(head.data >> DATA_WIDTH * out_index_q)),
    .next_keep (Bytes'(head.keep >> Bytes * out_index_q)),
    .next_last (head.last && ends_block),
    .next_error(head.error),
    .owes_work (has_head || !dut.u_cipher.idle_o || due || (receiving_q ? s_axis_tvalid : cfg_valid_i)),
    .works     (configured || beat || issued || sent || dut.u_cipher.working),
    .*
  );

endmodule
