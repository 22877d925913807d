// Ties gemel_serial_hash's registers to serial_hash_monitor.sv.

assign sent = dut.u_hash.u_output.valid_i && dut.u_hash.u_output.ready_o;
assign core_spills = dut.u_hash.spills;

`CHECK(asks_for_each_wipe, !has_run_q || dut.u_hash.clear_q == wipe_due_q)
