// What makes the proof inductive: the design's registers hold what the monitors' do. These are
// proved like the rest, and also show that no written word lingers.

`define MAP dut.u_registers

`CHECK(same_access, {dut.u_port.write_o, dut.u_port.read_o, dut.u_port.wrote_last_q} ==
                    {writing, reading, u_bus.wrote_last_q})
`CHECK(same_offset, !(aresetn && (writing || reading)) || dut.u_port.address_o == u_bus.offset)
`CHECK(same_strobe, !(aresetn && writing) || dut.u_port.strobe_o == strobe)
`CHECK(same_data, !(aresetn && running_q) || dut.u_port.data_o == data)
`CHECK(same_wait, !(writing || reading) || dut.u_port.patience_q == ~u_bus.waited_q)

`CHECK(same_settings, {`MAP.irq_enable_q, `MAP.config_q, `MAP.output_bits_q, `MAP.last_bits_q} ==
                      {u_map.irq_enable_q, config_q, output_bits_q, last_bits_q})
`CHECK(same_secrets, `MAP.secrets_q == {iv_q, key_q})
`CHECK(same_used_bytes, `MAP.used_bytes_q == (u_map.key_used_q ? ~u_map.rewritten_q : '0))
`CHECK(same_job, {`MAP.busy_q, `MAP.done_q, `MAP.error_q, `MAP.streaming_q, `MAP.abort_q, `MAP.flush_q} ==
                 {busy_q, u_map.done_q, u_map.error_q, streaming_q, abort_q, flush_q})
`CHECK(same_progress, `MAP.progress_q == u_map.progress_q)

if (Words == 1) begin : g_words
  `CHECK(nothing_is_held, {words_in_q, words_out_q, gathered_q} == '0)
end else begin : g_pairs
  `CHECK(same_held_word, {words_in_q, gathered_q} ==
                         {32'(`MAP.u_packer.g_pairs.holding_q), 64'(`MAP.u_packer.g_pairs.held_q)})
  `CHECK(only_a_word_is_held, words_in_q != 0 || gathered_q == '0)
  `CHECK(same_half, words_out_q == 32'(`MAP.u_unpacker.g_pairs.upper_q))
end
