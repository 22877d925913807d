`include "checks.svh"

// Follows the accesses on the AXI4-Lite port, and says in which cycle each is taken and answered.
module bus_monitor #(
  parameter int ADDR_WIDTH = 12
) (
  input  logic        aclk, aresetn, started,
  input  logic        s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready,
  input  logic        s_axil_bvalid, s_axil_bready, s_axil_arvalid, s_axil_arready,
  input  logic        s_axil_rvalid, s_axil_rready,
  input  logic [ADDR_WIDTH-1:0] s_axil_awaddr, s_axil_araddr,
  input  logic [31:0] s_axil_wdata, s_axil_rdata,
  input  logic [3:0]  s_axil_wstrb,
  input  logic [1:0]  s_axil_bresp, s_axil_rresp,

  // An access lasts from its handshake until it succeeds or fails.
  output logic        writing, reading, fails,
  output logic [ADDR_WIDTH-1:0] offset,
  output logic [31:0] data,
  output logic [3:0]  strobe,
  input  logic        succeeds, is_mistake,
  input  logic [31:0] read_value
);

  localparam int Limit = gemel_checker_pkg::WaitLimit;
  localparam logic [1:0] Okay = 2'b00, Slverr = 2'b10;

  gemel_axil_checker #(gemel_checker_pkg::Assume, ADDR_WIDTH) u_rules (.*);

  // ---- One access at a time. Where both kinds wait, they take turns.

  logic takes_write_q, takes_read_q, writing_q, reading_q, wrote_last_q, may_write, may_read, ends;
  logic [ADDR_WIDTH-1:0] offset_q;
  logic [31:0] data_q;
  logic [3:0] strobe_q;
  logic [9:0] waited_q;

  assign writing = takes_write_q || writing_q;
  assign reading = takes_read_q || reading_q;
  assign offset  = (takes_write_q ? s_axil_awaddr : takes_read_q ? s_axil_araddr : offset_q) & ~ADDR_WIDTH'(3);
  assign data    = takes_write_q ? s_axil_wdata : data_q;
  assign strobe  = takes_write_q ? s_axil_wstrb : strobe_q;
  assign fails   = (writing || reading) && !succeeds && (is_mistake || waited_q == Limit - 1);
  assign ends    = succeeds || fails;

  assign may_write = !writing && !reading && s_axil_awvalid && s_axil_wvalid && !s_axil_bvalid;
  assign may_read  = !writing && !reading && s_axil_arvalid && !s_axil_rvalid;

  always_ff @(posedge aclk) begin
    takes_write_q <= aresetn && may_write && (!may_read || !wrote_last_q);
    takes_read_q  <= aresetn && may_read && (!may_write || wrote_last_q);
    writing_q     <= aresetn && writing && !ends;
    reading_q     <= aresetn && reading && !ends;
    wrote_last_q  <= aresetn && (writing || (wrote_last_q && !reading));
    waited_q      <= aresetn && (writing || reading) && !ends ? waited_q + 1'b1 : '0;
    {offset_q, data_q, strobe_q} <= {offset, writing ? data : 32'd0, strobe};
  end

  `CHECK(takes_writes, s_axil_awready == takes_write_q && s_axil_wready == takes_write_q)
  `CHECK(takes_reads, s_axil_arready == takes_read_q)

  // ---- The response follows in the next cycle, and the channel is otherwise zero

  logic [2:0] b_q;
  logic [34:0] r_q;

  always_ff @(posedge aclk) begin
    if (s_axil_bready) b_q <= '0;
    if (s_axil_rready) r_q <= '0;
    if (writing && ends) b_q <= {1'b1, fails ? Slverr : Okay};
    if (reading && ends) r_q <= fails ? {1'b1, Slverr, 32'd0} : {1'b1, Okay, read_value};
    if (!aresetn) {b_q, r_q} <= '0;
  end

  `CHECK(answers_writes, {s_axil_bvalid, s_axil_bresp} == b_q)
  `CHECK(answers_reads, {s_axil_rvalid, s_axil_rresp, s_axil_rdata} == r_q)
  `CHECK(rests_at_zero, (s_axil_bvalid || b_q == '0) && (s_axil_rvalid || r_q == '0))

  // ---- What makes AXI's rules inductive: their state, in the terms above

  `CHECK(one_access, !(writing && reading) && !(takes_write_q && writing_q) && !(takes_read_q && reading_q))
  `CHECK(owes_a_write, u_rules.owes_write_q == (writing_q || s_axil_bvalid) && !(writing && s_axil_bvalid))
  `CHECK(owes_a_read, u_rules.owes_read_q == (reading_q || s_axil_rvalid) && !(reading && s_axil_rvalid))
  `CHECK(counts_the_wait, writing_q || reading_q ? u_rules.age_q == waited_q : waited_q == '0)

  // A request waits behind at most one access of the other kind.
  `CHECK(write_is_next, !(aresetn && u_rules.write_waits) ||
         u_rules.write_wait_q <= (reading ? waited_q + 1 : wrote_last_q ? 0 : Limit + 1))
  `CHECK(read_is_next, !(aresetn && u_rules.read_waits) ||
         u_rules.read_wait_q <= (writing ? waited_q + 1 : wrote_last_q ? Limit + 1 : 0))

endmodule
