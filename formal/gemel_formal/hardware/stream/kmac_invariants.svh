// Ties the sponge to kmac_monitor.sv.

assign header_due = dut.u_sponge.u_encoder.valid_o;
assign header_last = dut.u_sponge.u_encoder.last_o;
assign sent = dut.u_sponge.u_unloader.u_output.valid_i && dut.u_sponge.u_unloader.u_output.ready_o;
assign remaining = 32'(dut.u_sponge.u_unloader.remaining_q / SHARES);
assign ends_message = dut.u_sponge.u_loader.ends_message;
always_comb begin
  core_length = '0;
  for (int b = 0; b < Bytes; b++) if (dut.u_sponge.u_loader.is_last_byte[b]) core_length = 9'(8 * b + 8) - 9'(s_axis_tuser);
end
assign write_data = dut.u_sponge.write_data;

`CHECK(nothing_between_messages, open_q || {place_q, complete_q, header_due, written} == '0)
`CHECK(one_phase_at_a_time, 2'(open_q) == 2'(receiving_q) + 2'(spill_due_q) + 2'(final_q) && (complete_q || !final_q))
`CHECK(loader_is_in_step, {dut.u_sponge.u_loader.spilling, dut.u_sponge.block_last, dut.u_sponge.block_valid} ==
                          {spill_due_q, final_q, complete_q} && dut.u_sponge.u_loader.beat == beat)
`CHECK(writes_in_order, dut.u_sponge.write_place == place_q)
`CHECK(knows_the_rate, !open_q || dut.u_sponge.rate == rate_q)
`LEMMA(starts_from_zero, open_q || block_q == '0)
`LEMMA(stays_within_the_block, !open_q || complete_q || (place_q < rate_q && (header_due || place_q % Bytes == 0)))
`LEMMA(holds_the_trailer, !open_q || dut.u_sponge.u_loader.trailer_q == trailer_q)
logic [DATA_WIDTH-1:0] fits_in;
always_comb for (int n = 0; n < DATA_WIDTH; n++) fits_in[n] = {trailer_q, 1'b0} >> n == '0;
`LEMMA(knows_where_the_trailer_fits, !receiving_q || dut.u_sponge.u_loader.fits_in_q == fits_in)
`LEMMA(trailer_waits, !receiving_q || error_q || trailer_q != '0)
`LEMMA(closing_bit_is_free, error_q || (complete_q && !final_q) || (block_q & closing_bit) == '0)
`CHECK(sends_in_order, !sending_q || (dut.u_sponge.u_unloader.index_q == out_index_q && out_index_q < 168 / Bytes))
`CHECK(sends_every_share, !sending_q || dut.u_sponge.u_unloader.remaining_q % SHARES == 0)
`CHECK(is_busy, dut.u_sponge.unloading == (sending_q || wipe_due_q))
`LEMMA(knows_the_length, !open_q || dut.u_sponge.output_bits_q == bits_q)

assign key_registers = {
    dut.u_sponge.u_encoder.g_share[0].key_q, dut.u_sponge.u_encoder.g_share[SHARES-1].key_q,
    dut.u_sponge.u_encoder.g_share[0].key_byte_q, dut.u_sponge.u_encoder.g_share[SHARES-1].key_byte_q};

if (SHARES == 1) begin : g_plain
  assign held_key = dut.u_sponge.u_encoder.g_share[0].key_q;
  assign header_byte = dut.u_sponge.u_encoder.byte_o[0];
end else begin : g_masked
  assign held_key = dut.u_sponge.u_encoder.g_share[0].key_q ^ dut.u_sponge.u_encoder.g_share[1].key_q;
  assign header_byte = dut.u_sponge.u_encoder.byte_o[0] ^ dut.u_sponge.u_encoder.byte_o[1];
  // A beat is written to share 0 alone, so the mask must be zero wherever one can go.
  `LEMMA(mask_is_only_in_the_header, header_due || (complete_q && !final_q) || `PRIMITIVE.block_mask_i == '0)
  `LEMMA(key_starts_its_block, !header_due || complete_q || place_q <= u_header.offset_q)
end
