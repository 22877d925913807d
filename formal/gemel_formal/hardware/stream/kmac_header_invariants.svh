// Ties the encoder to kmac_header_monitor.sv.

assign count = 16'(dut.u_sponge.u_encoder.index_q);

logic [2:0] step;
assign step = offset_q < 16'd2 ? 3'(offset_q) : place == 16'd0 ? 3'd2 :
              place == lead - 16'd1 ? 3'd4 : place < lead ? 3'd3 : 3'd5;

`LEMMA(header_rests, due_q || {offset_q, at_key_q} == '0)
`LEMMA(header_is_bounded, !due_q || (
    (keyed_q ? key_bytes_q <= KEY_BYTES : !at_key_q) && name_bytes_q <= NAME_BYTES &&
    custom_bytes_q <= CUSTOM_BYTES && offset_q < start + lead + length))
`LEMMA(encoder_holds_the_settings, !due_q || (
    {dut.u_sponge.u_encoder.keyed_q, dut.u_sponge.u_encoder.name_q, dut.u_sponge.u_encoder.custom_q} == {keyed_q, name_q, custom_q} &&
    dut.u_sponge.u_encoder.name_bytes_q == name_bytes_q && dut.u_sponge.u_encoder.custom_bytes_q == custom_bytes_q &&
    (!keyed_q || dut.u_sponge.u_encoder.key_bytes_q == key_bytes_q)))
`LEMMA(encoder_keeps_its_place,
    dut.u_sponge.u_encoder.string_q == (!due_q || at_name ? 2'd0 : at_key_q ? 2'd2 : 2'd1) &&
    dut.u_sponge.u_encoder.step_q == step && dut.u_sponge.u_encoder.index_q == (step == 3'd5 ? index + 16'd1 : 16'd0))
