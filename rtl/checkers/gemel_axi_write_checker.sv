// AXI4's rules for both sides of the subsystem's writes. It takes each response as it comes, and
// offers one burst at a time: the address together with the first word, and the rest with no gap.
module gemel_axi_write_checker #(
  parameter int ADDR_WIDTH = 32,
  parameter int DATA_WIDTH = 64,
  parameter int MEMORY     = gemel_checker_pkg::Assert
) (
  input logic                    aclk, aresetn,
  input logic                    m_axi_awvalid, m_axi_awready, m_axi_wvalid, m_axi_wready, m_axi_wlast,
  input logic                    m_axi_bvalid,
  input logic [ADDR_WIDTH-1:0]   m_axi_awaddr,
  input logic [7:0]              m_axi_awlen,
  input logic [DATA_WIDTH-1:0]   m_axi_wdata,
  input logic [DATA_WIDTH/8-1:0] m_axi_wstrb
);

  localparam int Manager = gemel_checker_pkg::Assert;

  gemel_burst_checker #(ADDR_WIDTH, DATA_WIDTH) u_aw (
    .valid_i(m_axi_awvalid), .ready_i(m_axi_awready), .address_i(m_axi_awaddr), .len_i(m_axi_awlen), .*
  );
  gemel_offer_checker #(DATA_WIDTH + DATA_WIDTH / 8 + 1, Manager) u_w (
    .valid_i(m_axi_wvalid), .ready_i(m_axi_wready),
    .payload_i({m_axi_wdata, m_axi_wstrb, m_axi_wlast}), .*
  );

  logic begins, address_waits_q, is_unfinished;
  logic [8:0] words_left, words_left_q;
  logic [3:0] unanswered_q;

  assign begins        = m_axi_awvalid && !address_waits_q;
  assign words_left    = begins ? 9'(m_axi_awlen) + 1'b1 : words_left_q;
  assign is_unfinished = address_waits_q || words_left_q != '0;

  always_ff @(posedge aclk) begin
    address_waits_q <= aresetn && m_axi_awvalid && !m_axi_awready;
    words_left_q    <= aresetn ? words_left - 9'(m_axi_wvalid && m_axi_wready) : '0;
    unanswered_q    <= aresetn ? unanswered_q + 4'(begins) - 4'(m_axi_bvalid) : '0;
  end

  gemel_rule #(Manager, "a burst's words do not go with its address") words_follow_the_address (
    .holds_i(m_axi_wvalid == (words_left != '0) && !(begins && words_left_q != '0)), .*
  );
  gemel_rule #(Manager, "wlast is not on a burst's last word alone") marks_the_last_word (
    .holds_i(!m_axi_wvalid || m_axi_wlast == (words_left == 9'd1)), .*
  );
  gemel_rule #(MEMORY, "a write response has no finished burst") responses_follow_bursts (
    .holds_i(!(aresetn && m_axi_bvalid) || unanswered_q > 4'(is_unfinished)), .*
  );

endmodule
