// AXI4-Lite's rules for both sides of the register port, and its bounds on time.
module gemel_axil_checker #(
  parameter int MANAGER    = gemel_checker_pkg::Assert,
  parameter int ADDR_WIDTH = 12  // with any bits that go with the address
) (
  input logic                  aclk,
  input logic                  aresetn,
  input logic                  s_axil_awvalid,
  input logic                  s_axil_awready,
  input logic [ADDR_WIDTH-1:0] s_axil_awaddr,
  input logic                  s_axil_wvalid,
  input logic                  s_axil_wready,
  input logic [31:0]           s_axil_wdata,
  input logic [3:0]            s_axil_wstrb,
  input logic                  s_axil_bvalid,
  input logic                  s_axil_bready,
  input logic [1:0]            s_axil_bresp,
  input logic                  s_axil_arvalid,
  input logic                  s_axil_arready,
  input logic [ADDR_WIDTH-1:0] s_axil_araddr,
  input logic                  s_axil_rvalid,
  input logic                  s_axil_rready,
  input logic [31:0]           s_axil_rdata,
  input logic [1:0]            s_axil_rresp
);

  localparam int Port = gemel_checker_pkg::Assert;
  localparam logic [11:0] Limit = 12'(gemel_checker_pkg::WaitLimit);

  gemel_offer_checker #(ADDR_WIDTH, MANAGER) u_aw (
    .valid_i(s_axil_awvalid), .ready_i(s_axil_awready), .payload_i(s_axil_awaddr), .*
  );
  gemel_offer_checker #(36, MANAGER) u_w (
    .valid_i(s_axil_wvalid), .ready_i(s_axil_wready), .payload_i({s_axil_wdata, s_axil_wstrb}), .*
  );
  gemel_offer_checker #(ADDR_WIDTH, MANAGER) u_ar (
    .valid_i(s_axil_arvalid), .ready_i(s_axil_arready), .payload_i(s_axil_araddr), .*
  );
  gemel_offer_checker #(2, Port) u_b (
    .valid_i(s_axil_bvalid), .ready_i(s_axil_bready), .payload_i(s_axil_bresp), .*
  );
  gemel_offer_checker #(34, Port) u_r (
    .valid_i(s_axil_rvalid), .ready_i(s_axil_rready), .payload_i({s_axil_rdata, s_axil_rresp}), .*
  );

  // ---- One response for each request, after it, and in bounded time

  logic takes_write, takes_read, owes_write_q, owes_read_q, write_waits, read_waits, working;
  logic [11:0] age_q;  // since a request was last taken
  logic [11:0] write_wait_q, read_wait_q;  // of a request that its own last response does not block

  assign takes_write = s_axil_awvalid && s_axil_awready;
  assign takes_read  = s_axil_arvalid && s_axil_arready;
  assign write_waits = s_axil_awvalid && s_axil_wvalid && !s_axil_awready && !owes_write_q;
  assign read_waits  = s_axil_arvalid && !s_axil_arready && !owes_read_q;
  assign working     = (owes_write_q && !s_axil_bvalid) || (owes_read_q && !s_axil_rvalid);

  always_ff @(posedge aclk) begin
    owes_write_q <= aresetn && (takes_write || (owes_write_q && !(s_axil_bvalid && s_axil_bready)));
    owes_read_q  <= aresetn && (takes_read || (owes_read_q && !(s_axil_rvalid && s_axil_rready)));
    age_q        <= takes_write || takes_read ? 12'd1 : age_q + 1'b1;
    write_wait_q <= aresetn && write_waits ? write_wait_q + 1'b1 : '0;
    read_wait_q  <= aresetn && read_waits ? read_wait_q + 1'b1 : '0;
  end

  gemel_rule #(Port, "a write's address and data were taken apart") address_with_data (
    .holds_i(!aresetn || takes_write == (s_axil_wvalid && s_axil_wready)), .*
  );
  gemel_rule #(Port, "a response has no request") responses_follow_requests (
    .holds_i((!s_axil_bvalid || owes_write_q) && (!s_axil_rvalid || owes_read_q)), .*
  );
  gemel_rule #(Port, "a request was taken before the last was answered") one_at_a_time (
    .holds_i(!(takes_write && owes_write_q) && !(takes_read && owes_read_q)), .*
  );
  gemel_rule #(Port, "a response is neither OKAY nor SLVERR") okay_or_slverr (
    .holds_i(!s_axil_bresp[0] && !s_axil_rresp[0]), .*
  );
  gemel_rule #(Port, "a response is late") answers_in_time (
    .holds_i(!working || age_q < Limit), .*
  );
  gemel_rule #(Port, "a request is taken late") takes_in_time (
    .holds_i(write_wait_q <= Limit + 12'd2 && read_wait_q <= Limit + 12'd2), .*
  );

endmodule
