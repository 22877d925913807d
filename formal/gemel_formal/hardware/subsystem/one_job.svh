// Only for finding a counterexample: an HMAC ends too deep for a search of all traffic. One job is
// started by DMA, with any flags and the port's key, and nothing ever stalls.

logic [1:0] step_q;
logic [2:0] any_flags;

always_ff @(posedge aclk) step_q <= !aresetn ? '0 : step_q + 2'(s_axil_awready);

assign aresetn = started;
assign {s_axil_awvalid, s_axil_wvalid} = {2{started && step_q != 2'd3}};
assign {s_axil_bready, s_axil_wstrb, s_axil_awprot} = {5'h1f, 3'd0};
assign {s_axil_awaddr, s_axil_wdata} =
    step_q == 2'd0 ? {gemel_checker_pkg::OutputBits, 32'd256} :
    step_q == 2'd1 ? {gemel_checker_pkg::Config, 16'd0, any_flags[2], 1'(HMAC), 2'd1, 1'b1, any_flags[1:0],
                      9'(HMAC != 0 ? 'h32 : 'h24)} : {gemel_checker_pkg::Command, 32'd1};
assign {s_axil_arvalid, s_axil_araddr, s_axil_arprot, s_axil_rready} = '0;
assign {key_valid_i, key_i, key_mask_i} = {1'b1, {6{64'h0123456789abcdef}}, 384'd0};
assign {entropy_valid_i, entropy_i} = '1;
