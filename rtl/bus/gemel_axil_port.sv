// An AXI4-Lite subordinate that always answers: one access at a time, reads and writes in turn.
//
// The registers behind it may make an access wait. After WAIT_CYCLES it is refused with SLVERR, so
// nothing that they do can hang the bus. Every output comes from a flip-flop.
module gemel_axil_port #(
  parameter int ADDR_WIDTH  = 12,
  parameter int WAIT_CYCLES = 512
) (
  input  logic                  aclk,
  input  logic                  aresetn,

  input  logic                  s_axil_awvalid,
  output logic                  s_axil_awready,
  input  logic [ADDR_WIDTH-1:0] s_axil_awaddr,
  input  logic                  s_axil_wvalid,
  output logic                  s_axil_wready,
  input  logic [31:0]           s_axil_wdata,
  input  logic [3:0]            s_axil_wstrb,
  output logic                  s_axil_bvalid,
  input  logic                  s_axil_bready,
  output logic [1:0]            s_axil_bresp,
  input  logic                  s_axil_arvalid,
  output logic                  s_axil_arready,
  input  logic [ADDR_WIDTH-1:0] s_axil_araddr,
  output logic                  s_axil_rvalid,
  input  logic                  s_axil_rready,
  output logic [31:0]           s_axil_rdata,
  output logic [1:0]            s_axil_rresp,

  // An access is held until accept_i, refuse_i or the time limit. accept_i outranks the others.
  output logic                  write_o,
  output logic                  read_o,
  output logic [ADDR_WIDTH-1:0] address_o,  // of a whole word
  output logic [31:0]           data_o,
  output logic [3:0]            strobe_o,
  input  logic                  accept_i,
  input  logic                  refuse_i,
  input  logic [31:0]           data_i,
  output logic                  refused_o   // the access ends on this edge, with SLVERR
);

  localparam int WaitWidth = $clog2(WAIT_CYCLES + 1);

  logic [WaitWidth-1:0] patience_q;
  logic accessing, ends, can_write, can_read, take_write, take_read, wrote_last_q;

  assign accessing = write_o || read_o;
  assign refused_o = accessing && !accept_i && (refuse_i || patience_q == '0);
  assign ends      = accessing && (accept_i || refused_o);

  // A response that the manager leaves waiting holds up only its own direction.
  assign can_write  = !accessing && !s_axil_bvalid && s_axil_awvalid && s_axil_wvalid;
  assign can_read   = !accessing && !s_axil_rvalid && s_axil_arvalid;
  assign take_write = can_write && !(can_read && wrote_last_q);
  assign take_read  = can_read && !take_write;

  assign s_axil_wready = s_axil_awready;

  always_ff @(posedge aclk) begin
    if (!aresetn) begin
      s_axil_awready <= 1'b0;
      s_axil_arready <= 1'b0;
      s_axil_bvalid  <= 1'b0;
      s_axil_rvalid  <= 1'b0;
      write_o        <= 1'b0;
      read_o         <= 1'b0;
      wrote_last_q   <= 1'b0;
    end else begin
      s_axil_awready <= take_write;
      s_axil_arready <= take_read;
      s_axil_bvalid  <= (write_o && ends) || (s_axil_bvalid && !s_axil_bready);
      s_axil_rvalid  <= (read_o && ends) || (s_axil_rvalid && !s_axil_rready);
      write_o        <= take_write || (write_o && !ends);
      read_o         <= take_read || (read_o && !ends);
      if (accessing) wrote_last_q <= write_o;
    end
  end

  // Data is kept no longer than it is needed, because it may be a key or a plaintext.
  always_ff @(posedge aclk) begin
    if (accessing) begin
      patience_q <= patience_q - 1'b1;
    end else begin
      patience_q <= WaitWidth'(WAIT_CYCLES);
      address_o  <= (take_write ? s_axil_awaddr : s_axil_araddr) & ~ADDR_WIDTH'(3);
      data_o     <= take_write ? s_axil_wdata : '0;
      strobe_o   <= s_axil_wstrb;
    end
  end

  // A response is zero unless it is on offer.
  always_ff @(posedge aclk) begin
    if (!aresetn || (s_axil_bvalid && s_axil_bready)) s_axil_bresp <= '0;
    else if (write_o) s_axil_bresp <= {refused_o, 1'b0};

    if (!aresetn || (s_axil_rvalid && s_axil_rready)) begin
      s_axil_rresp <= '0;
      s_axil_rdata <= '0;
    end else if (read_o) begin
      s_axil_rresp <= {refused_o, 1'b0};
      s_axil_rdata <= accept_i ? data_i : '0;
    end
  end

endmodule
