// AXI4-Lite's rules: assumed of the manager, asserted of gemel_accel. Every other input is free.
module axil_rules (
  input logic        aclk,
  input logic        aresetn,
  input logic        s_axil_awvalid,
  input logic [11:0] s_axil_awaddr,
  input logic        s_axil_wvalid,
  input logic [31:0] s_axil_wdata,
  input logic [3:0]  s_axil_wstrb,
  input logic        s_axil_bready,
  input logic        s_axil_arvalid,
  input logic [11:0] s_axil_araddr,
  input logic        s_axil_rready,
  input logic        s_axis_tvalid,
  input logic [31:0] s_axis_tdata,
  input logic [3:0]  s_axis_tkeep,
  input logic        s_axis_tlast,
  input logic [2:0]  s_axis_tuser,
  input logic        m_axis_tready
);

  // The most cycles from taking a request to offering its response.
  localparam int Limit = 1024;

  logic s_axil_awready, s_axil_wready, s_axil_bvalid, s_axil_arready, s_axil_rvalid;
  logic [1:0] s_axil_bresp, s_axil_rresp;
  logic [31:0] s_axil_rdata, m_axis_tdata;
  logic [3:0] m_axis_tkeep;
  logic irq_o, s_axis_tready, m_axis_tvalid, m_axis_tlast, m_axis_tuser;

  gemel_accel #(.STREAMS(1)) dut (.*);

  logic started_q = 1'b0;
  always_ff @(posedge aclk) started_q <= 1'b1;
  always_comb if (!started_q) assume (!aresetn);

  // ---- What is on offer stays, unchanged, until it is taken

  logic [12:0] aw, aw_q, ar, ar_q;
  logic [36:0] w, w_q;
  logic [2:0] b, b_q;
  logic [34:0] r, r_q;
  logic aw_stalled_q, w_stalled_q, ar_stalled_q, b_stalled_q, r_stalled_q, was_reset_q;

  assign aw = {s_axil_awvalid, s_axil_awaddr};
  assign w  = {s_axil_wvalid, s_axil_wdata, s_axil_wstrb};
  assign ar = {s_axil_arvalid, s_axil_araddr};
  assign b  = {s_axil_bvalid, s_axil_bresp};
  assign r  = {s_axil_rvalid, s_axil_rdata, s_axil_rresp};

  always_ff @(posedge aclk) begin
    {aw_q, w_q, ar_q, b_q, r_q} <= {aw, w, ar, b, r};
    was_reset_q  <= !aresetn;
    aw_stalled_q <= aresetn && s_axil_awvalid && !s_axil_awready;
    w_stalled_q  <= aresetn && s_axil_wvalid && !s_axil_wready;
    ar_stalled_q <= aresetn && s_axil_arvalid && !s_axil_arready;
    b_stalled_q  <= aresetn && s_axil_bvalid && !s_axil_bready;
    r_stalled_q  <= aresetn && s_axil_rvalid && !s_axil_rready;
  end

  always_comb begin
    if (started_q && aresetn) begin
      if (aw_stalled_q) assume (aw == aw_q);
      if (w_stalled_q) assume (w == w_q);
      if (ar_stalled_q) assume (ar == ar_q);
      if (b_stalled_q) b_is_held : assert (b == b_q);
      if (r_stalled_q) r_is_held : assert (r == r_q);
      if (was_reset_q) quiet_after_reset : assert (!s_axil_bvalid && !s_axil_rvalid);
    end
  end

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

  always_comb begin
    if (started_q && aresetn) begin
      address_with_data : assert (takes_write == (s_axil_wvalid && s_axil_wready));
      b_follows_write : assert (!s_axil_bvalid || owes_write_q);
      r_follows_read : assert (!s_axil_rvalid || owes_read_q);
      one_write_at_a_time : assert (!(takes_write && owes_write_q));
      one_read_at_a_time : assert (!(takes_read && owes_read_q));
      b_is_not_exokay : assert (!(s_axil_bvalid && s_axil_bresp[0]));
      r_is_not_exokay : assert (!(s_axil_rvalid && s_axil_rresp[0]));
      answers_in_time : assert (!working || age_q < Limit);
      takes_in_time : assert (write_wait_q <= Limit + 2 && read_wait_q <= Limit + 2);
    end
  end

  // ---- What makes those inductive: the port's state, in the terms above

  logic writing, reading, wrote_last;
  int elapsed;

  assign writing    = dut.u_port.write_o;
  assign reading    = dut.u_port.read_o;
  assign wrote_last = dut.u_port.wrote_last_q;
  assign elapsed    = takes_write || takes_read ? 0 : int'(age_q);

  always_comb begin
    if (started_q && aresetn) begin
      assert (!(writing && reading));
      assert (!s_axil_awready || (s_axil_awvalid && s_axil_wvalid));
      assert (!s_axil_arready || s_axil_arvalid);
      assert (writing == (s_axil_awready || (owes_write_q && !s_axil_bvalid)));
      assert (reading == (s_axil_arready || (owes_read_q && !s_axil_rvalid)));
      if (writing || reading) assert (elapsed + dut.u_port.patience_q == Limit - 1);

      // A request waits behind at most one access of the other kind.
      if (write_waits) assert (write_wait_q <= (reading ? elapsed + 1 : wrote_last ? 0 : Limit + 1));
      if (read_waits) assert (read_wait_q <= (writing ? elapsed + 1 : wrote_last ? Limit + 1 : 0));
    end
  end

  // ---- The assumptions leave room for real work

  always_comb begin
    if (started_q && aresetn) begin
      cover (s_axil_rvalid && s_axil_rdata == gemel_accel_pkg::IdValue);
      cover (s_axil_bvalid && s_axil_bresp != '0 && s_axil_rvalid);
      cover (dut.pushes && dut.accept && age_q == 3 && owes_write_q);
      cover (dut.pops && dut.accept && irq_o);
    end
  end

endmodule
