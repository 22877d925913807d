// Stand-ins for the DMA's halves, which may do anything within dma_contract, and for the expander,
// whose words may be anything at all.

`define DMA_PORTS \
  input  logic                  aclk, aresetn, start_i, stop_i, piece_valid_i, \
  output logic                  idle_o, fail_o, piece_ready_o, \
  input  logic [ADDR_WIDTH-1:0] piece_address_i, \
  input  logic [31:0]           piece_length_i

module gemel_dma_reader #(
  parameter int ADDR_WIDTH, BUS_WIDTH, STREAM_WIDTH, BURST_BEATS
) (
  `DMA_PORTS,
  input  logic                      piece_last_i, m_axi_arready, m_axi_rvalid, m_axis_tready,
  output logic                      m_axi_arvalid, m_axis_tvalid, m_axis_tlast,
  output logic [ADDR_WIDTH-1:0]     m_axi_araddr,
  output logic [7:0]                m_axi_arlen,
  input  logic [BUS_WIDTH-1:0]      m_axi_rdata,
  input  logic [1:0]                m_axi_rresp,
  output logic [STREAM_WIDTH-1:0]   m_axis_tdata,
  output logic [STREAM_WIDTH/8-1:0] m_axis_tkeep
);
  dma_contract #(gemel_checker_pkg::Assume, gemel_checker_pkg::Assert) u_contract (.*);
endmodule

module gemel_dma_writer #(
  parameter int ADDR_WIDTH, BUS_WIDTH, STREAM_WIDTH, BURST_BEATS
) (
  `DMA_PORTS,
  input  logic                      s_axis_tvalid, s_axis_tlast, m_axi_awready, m_axi_wready, m_axi_bvalid,
  output logic                      s_axis_tready, m_axi_awvalid, m_axi_wvalid, m_axi_wlast,
  input  logic [STREAM_WIDTH-1:0]   s_axis_tdata,
  input  logic [STREAM_WIDTH/8-1:0] s_axis_tkeep,
  output logic [ADDR_WIDTH-1:0]     m_axi_awaddr,
  output logic [7:0]                m_axi_awlen,
  output logic [BUS_WIDTH-1:0]      m_axi_wdata,
  output logic [BUS_WIDTH/8-1:0]    m_axi_wstrb,
  input  logic [1:0]                m_axi_bresp
);
  dma_contract #(gemel_checker_pkg::Assume, gemel_checker_pkg::Assert) u_contract (.*);
endmodule

module gemel_random_expander #(
  parameter int WIDTH
) (
  input  logic             aclk, aresetn, seed_valid_i, random_ready_i,
  input  logic [79:0]      seed_i,
  output logic             random_valid_o,
  output logic [WIDTH-1:0] random_o
);
endmodule
