// The rules of gemel_subsystem's two buses. It also stops at an access that the subsystem refuses.
//
//   bind gemel_subsystem gemel_subsystem_checker #(AXI_ADDR_WIDTH, AXI_DATA_WIDTH) u_checker (.*);
module gemel_subsystem_checker #(
  parameter int AXI_ADDR_WIDTH = 32,
  parameter int AXI_DATA_WIDTH = 64
) (
  input logic                        aclk, aresetn,
  input logic                        s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready,
  input logic                        s_axil_bvalid, s_axil_bready, s_axil_arvalid, s_axil_arready,
  input logic                        s_axil_rvalid, s_axil_rready,
  input logic [11:0]                 s_axil_awaddr, s_axil_araddr,
  input logic [2:0]                  s_axil_awprot, s_axil_arprot,
  input logic [31:0]                 s_axil_wdata, s_axil_rdata,
  input logic [3:0]                  s_axil_wstrb,
  input logic [1:0]                  s_axil_bresp, s_axil_rresp,

  input logic                        m_axi_arvalid, m_axi_arready, m_axi_rvalid, m_axi_bvalid,
  input logic                        m_axi_awvalid, m_axi_awready,
  input logic                        m_axi_wvalid, m_axi_wready, m_axi_wlast,
  input logic [AXI_ADDR_WIDTH-1:0]   m_axi_araddr, m_axi_awaddr,
  input logic [7:0]                  m_axi_arlen, m_axi_awlen,
  input logic [AXI_DATA_WIDTH-1:0]   m_axi_wdata,
  input logic [AXI_DATA_WIDTH/8-1:0] m_axi_wstrb
);

  localparam int Software = gemel_checker_pkg::Assert;

  gemel_axil_checker #(.ADDR_WIDTH(15)) u_registers (
    .s_axil_awaddr({s_axil_awprot, s_axil_awaddr}), .s_axil_araddr({s_axil_arprot, s_axil_araddr}), .*
  );
  gemel_axi_read_checker #(AXI_ADDR_WIDTH, AXI_DATA_WIDTH) u_reads (.*);
  gemel_axi_write_checker #(AXI_ADDR_WIDTH, AXI_DATA_WIDTH) u_writes (.*);

  gemel_rule #(Software, "the subsystem refused an access") is_accepted (
    .holds_i(!aresetn || {s_axil_bresp, s_axil_rresp} == '0), .*
  );

endmodule
