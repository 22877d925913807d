// Ties gemel_sha3's buffers to gemel_sha3_proof.sv.

`CHECK(closes_the_padding, dut.closing_bit == closing_bit)
`CHECK(buffer_is_long_enough, !dut.write || (dut.write_index + 1) * DATA_WIDTH <= dut.BufferBits)
`LEMMA(buffers_the_unit, dut.buffered == unit_q)

if (SQUEEZE_BUFFER != 0) begin : g_copied
  assign squeezed = dut.u_unloader.squeeze_o;
  `CHECK(copies_a_valid_state, dut.g_buffered.u_squeeze.copy_q == g_buffered.fetched_q &&
                               (!g_buffered.fetched_q || `PRIMITIVE.u_contract.just_ready_q))
  `LEMMA(buffers_the_result, dut.result == (result & ~({1600{1'b1}} << dut.ResultBits)))
end
