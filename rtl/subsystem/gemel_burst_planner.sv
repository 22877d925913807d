// Cuts a piece of memory into bursts, and offers each on an AXI4 address channel.
//
// A burst stays within one aligned window of BURST_BEATS words, and so within one 4 KiB page.
module gemel_burst_planner #(
  parameter int ADDR_WIDTH  = 32,
  parameter int LANES       = 8,
  parameter int BURST_BEATS = 8
) (
  input  logic                               clk_i,
  input  logic                               rst_ni,

  input  logic                               load_i,
  input  logic [ADDR_WIDTH-1:0]              address_i,
  input  logic [31:0]                        length_i,
  input  logic                               drop_i,     // forgets the piece, but not a burst on offer

  output logic [$clog2(LANES*BURST_BEATS):0] most_o,     // bytes in the next burst; 0 after the last
  output logic [$clog2(LANES)-1:0]           lane_o,     // of the first of them
  input  logic                               issue_i,    // only while valid_o is low
  input  logic [$clog2(LANES*BURST_BEATS):0] bytes_i,    // from 1 to most_o

  output logic                               valid_o,
  input  logic                               ready_i,
  output logic [ADDR_WIDTH-1:0]              address_o,
  output logic [7:0]                         len_o
);

  localparam int Window = LANES * BURST_BEATS, Width = $clog2(Window) + 1;

  logic [ADDR_WIDTH-1:0] address_q;
  logic [31:0] left_q;
  logic [Width-1:0] to_boundary, last_byte;

  assign to_boundary = Width'(Window) - {1'b0, address_q[Width-2:0]};
  assign most_o      = left_q < 32'(to_boundary) ? Width'(left_q) : to_boundary;
  assign lane_o      = address_q[$clog2(LANES)-1:0];
  assign last_byte   = Width'(lane_o) + bytes_i - 1'b1;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || drop_i) begin
      {address_q, left_q} <= '0;
    end else if (load_i) begin
      {address_q, left_q} <= {address_i, length_i};
    end else if (issue_i) begin
      address_q <= address_q + ADDR_WIDTH'(bytes_i);
      left_q    <= left_q - 32'(bytes_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {valid_o, address_o, len_o} <= '0;
    end else if (issue_i) begin
      valid_o   <= 1'b1;
      address_o <= address_q - ADDR_WIDTH'(lane_o);
      len_o     <= 8'(last_byte >> $clog2(LANES));
    end else if (ready_i) begin
      valid_o <= 1'b0;
    end
  end

endmodule
