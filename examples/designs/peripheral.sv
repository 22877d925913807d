// The `register_file` behind AXI4-Lite.
module peripheral (
  input  logic        aclk,
  input  logic        aresetn,

  input  logic        s_awvalid, s_wvalid, s_bready, s_arvalid, s_rready,
  output logic        s_awready, s_wready, s_bvalid, s_arready, s_rvalid,
  input  logic [5:0]  s_awaddr, s_araddr,
  input  logic [31:0] s_wdata,
  output logic [31:0] s_rdata,
  output logic [1:0]  s_bresp
);

  logic write;
  logic [31:0] read_data;

  assign write = s_awvalid && s_wvalid && !s_bvalid;
  assign {s_awready, s_wready, s_arready, s_bresp} = {write, write, !s_rvalid, 2'b00};

  register_file u_registers (
    .clk(aclk), .rst_n(aresetn), .write, .write_address(s_awaddr), .write_data(s_wdata),
    .read_address(s_araddr), .read_data
  );

  always_ff @(posedge aclk) begin
    s_bvalid <= aresetn && (write || s_bvalid && !s_bready);
    s_rvalid <= aresetn && (s_rvalid ? !s_rready : s_arvalid);
    if (!s_rvalid) s_rdata <= read_data;
  end

endmodule
