// Ties gemel_hight_tiny's registers to gemel_hight_tiny_proof.sv.

assign sent = dut.u_output.valid_i && dut.u_output.ready_o;

`CHECK(knows_the_end, dut.closes == owes_end_q)
