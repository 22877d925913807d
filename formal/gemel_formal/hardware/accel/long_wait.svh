// Only for finding a counterexample: the time limit lies too deep for a search of all traffic.
// A job is started, and any one word is written to a core that never takes it.

logic [1:0] step_q;
logic [31:0] any_word_q;

always_ff @(posedge aclk) begin
  step_q     <= !aresetn ? '0 : step_q + 2'(s_axil_awready && step_q != 2'd2);
  any_word_q <= any_word_q;
end

assign aresetn = started;
assign {s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_wstrb} = {{3{started}}, 4'hf};
assign {s_axil_awaddr, s_axil_wdata} =
    step_q == 2'd0 ? {gemel_checker_pkg::Config, 32'($clog2(CAPABILITIES & -CAPABILITIES))} :
    step_q == 2'd1 ? {gemel_checker_pkg::Command, 32'd1} : {gemel_checker_pkg::DataIn, any_word_q};
assign {s_axil_arvalid, s_axil_araddr, s_axil_rready, m_axis_tready} = '0;
assign {s_axis_tvalid, s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tuser} = '0;
