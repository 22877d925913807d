// Ties the loader and the unloader to hash_monitor.sv.

assign written = dut.u_loader.write_o;
assign taken = dut.u_loader.job_valid_o && dut.u_loader.job_ready_i;
assign sent = dut.u_unloader.u_output.valid_i && dut.u_unloader.u_output.ready_o;
assign remaining = 32'(dut.u_unloader.remaining_q);
assign core_spills = dut.u_loader.u_pad.spills_o;
assign write_data = dut.u_loader.write_data_o;

`CHECK(nothing_between_messages, open_q || {index_q, complete_q, first_q, restoring_q, written} == '0)
`CHECK(writes_in_order, !written || dut.u_loader.write_index_o == index_q)
`CHECK(sends_in_order, !sending_q || dut.u_unloader.index_q == out_index_q)
`CHECK(knows_the_length, !open_q || error_q || dut.u_unloader.length_i == bits_q)
`CHECK(is_busy, dut.u_unloader.busy_o == (sending_q || wipe_due_q))
`CHECK(stays_within_the_result, !(sent && next_keep[0]) || out_index_q * DATA_WIDTH < dut.ResultBits)
