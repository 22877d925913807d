// AXI4's rules for both sides of the subsystem's reads. It takes each word as it comes.
module gemel_axi_read_checker #(
  parameter int ADDR_WIDTH = 32,
  parameter int DATA_WIDTH = 64,
  parameter int MEMORY     = gemel_checker_pkg::Assert
) (
  input logic                  aclk, aresetn,
  input logic                  m_axi_arvalid, m_axi_arready, m_axi_rvalid,
  input logic [ADDR_WIDTH-1:0] m_axi_araddr,
  input logic [7:0]            m_axi_arlen
);

  gemel_burst_checker #(ADDR_WIDTH, DATA_WIDTH) u_ar (
    .valid_i(m_axi_arvalid), .ready_i(m_axi_arready), .address_i(m_axi_araddr), .len_i(m_axi_arlen), .*
  );

  logic [9:0] words_owed_q, asked;

  assign asked = m_axi_arvalid && m_axi_arready ? 10'(m_axi_arlen) + 1'b1 : '0;

  always_ff @(posedge aclk) words_owed_q <= aresetn ? words_owed_q + asked - 10'(m_axi_rvalid) : '0;

  gemel_rule #(MEMORY, "read data has no request") data_follows_requests (
    .holds_i(!(aresetn && m_axi_rvalid) || words_owed_q != '0), .*
  );

endmodule
