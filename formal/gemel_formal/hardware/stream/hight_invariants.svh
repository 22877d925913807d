// Ties gemel_hight's registers to gemel_hight_proof.sv.

assign sent = dut.u_scatter.u_output.valid_i && dut.u_scatter.u_output.ready_o;

`CHECK(knows_the_mode, !(receiving_q || complete_q) ||
    {dut.cbc_encrypt_q, dut.cbc_decrypt_q, dut.ctr_q} == {cbc_encrypt, cbc_q && decrypt_q, ctr_q})
`CHECK(waits_within_a_message, !waiting_q || (!ctr_q && (receiving_q || complete_q)))
`LEMMA(knows_the_carries, !(complete_q && ctr_q) || dut.next_count == next_counter)
`CHECK(gathers_in_order, dut.u_gather.beat == beat && dut.u_gather.slot_q == Beats'(1) << index_q)
`LEMMA(holds_the_inputs, dut.block == block_q && (waiting_q || dut.chain_q == chain_q))
`CHECK(follows_alike, {dut.waiting_q, dut.can_start} == {waiting_q, !receiving_q && !complete_q})
`CHECK(sets_aside_alike, aside_q == (PIPELINED != 0 && !dut.result_ready))
`LEMMA(holds_the_result, !aside_q || dut.out_block == set_aside_q.data)

if (Beats > 1) begin : g_split
  `CHECK(scatters_in_order, dut.u_scatter.g_split.index_q == out_index_q)
end else begin : g_whole
  `CHECK(scatters_at_once, out_index_q == '0)
end

// What PDR would be slow to find. Each block in the pipeline has a tag such as went in, and only
// the newest one can be awaited.
if (PIPELINED != 0) begin : g_stages
  logic [33:0] filled, sound;
  assign filled = `PRIMITIVE.u_contract.valid_q;
  `HINT(marks_each_block, `PRIMITIVE.u_contract.marked_q == filled)
  `HINT(idles_when_empty, `PRIMITIVE.idle_o == (filled == '0))
  for (genvar s = 0; s < $bits(filled); s++) begin : g_stage
    tag_t tag;
    logic is_newest;
    assign tag       = `PRIMITIVE.u_contract.tag_q[s];
    assign is_newest = (filled & ~('1 << s)) == '0;
    assign sound[s]  = is_sound(tag) && (!tag.feeds_back || (is_newest && waiting_q));
  end
  `HINT(holds_sound_tags, (filled & ~sound) == '0)
end
