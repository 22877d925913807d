// Ties gemel_lsh's registers to gemel_lsh_proof.sv.

`CHECK(knows_the_variant, !first_q || dut.digest_lengths[dut.variant_q] == bits_q)
`CHECK(knows_the_unit, !u_monitor.open_q || {dut.job_first, dut.job_state, dut.job_block} == {first_q, restoring_q, is_block})
`CHECK(knows_the_result, !sending_q || dut.saving_q == saving_q)
`CHECK(digest_is_short, !(u_monitor.sent && u_monitor.next_keep[0]) || saving_q ||
                        u_monitor.out_index_q * DATA_WIDTH < 8 * W)
`CHECK(rests_until_a_block, idle || sending_q || wipe_due_q || (u_monitor.open_q && !first_q && !restoring_q))

// The inductive forms of its two lemmas.
if (DOUBLE_BUFFER != 0) begin : g_buffered
  `LEMMA(buffers_the_unit, dut.block == unit_q)
end else begin : g_direct
  // A save's closing unit is written, but is never compressed.
  `CHECK(waits_between_messages, !(sending_q || wipe_due_q) || {u_monitor.index_q, u_monitor.complete_q} == '0)
  `CHECK(blocks_have_one_size, !u_monitor.open_q || u_monitor.last_beat_q == 8'(32 * W / DATA_WIDTH - 1))
  `CHECK(states_have_one_size, !restoring_q || u_monitor.complete_q || u_monitor.index_q < 16 * W / DATA_WIDTH)
  `LEMMA(unit_starts_empty, u_monitor.index_q != '0 || u_monitor.complete_q || unit_q == '0)
  `LEMMA(writes_the_block, sending_q || wipe_due_q || block_q == (restoring_q ? '0 : unit_q))
  `LEMMA(writes_the_state, sending_q || wipe_due_q || (u_monitor.open_q && !restoring_q) || loaded_q == unit_q[16*W-1:0])
end
