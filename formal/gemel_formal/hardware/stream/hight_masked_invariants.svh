// Ties gemel_hight_masked's registers to gemel_hight_masked_proof.sv.

assign sent = dut.g_share[0].u_scatter.u_output.valid_i && dut.g_share[0].u_scatter.u_output.ready_o;

`CHECK(gathers_in_order, dut.u_gather.beat == beat && dut.u_gather.slot_q == Beats'(1) << in_index_q)
`CHECK(knows_the_mode, !due || dut.ctr_q == ctr_q)
`LEMMA(holds_the_inputs, {dut.block, dut.counter_q} == {block_q, counter_q})

for (genvar s = 0; s < 2; s++) begin : g_share
  `CHECK(shares_are_in_step, {dut.valid[s], dut.g_share[s].u_scatter.u_output.aborted_q} == {m_axis_tvalid, u_ports.closing_q})
  if (Beats > 1) begin : g_split
    `CHECK(scatters_in_order, dut.g_share[s].u_scatter.g_split.index_q == out_index_q)
  end else begin : g_whole
    `CHECK(scatters_at_once, out_index_q == '0)
  end
end
