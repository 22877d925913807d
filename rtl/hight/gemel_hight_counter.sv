// Adds one to CTR's big-endian counter, with no long carry: it is cut into parts, and the carry
// into each comes from a register. A new count therefore needs a cycle before its first step.
module gemel_hight_counter (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [63:0] count_i,  // byte 0, the most significant, in bits 7:0
  input  logic        step_i,   // count_i becomes next_o on this edge
  output logic [63:0] next_o
);

  localparam int PartWidth = 16;

  function automatic logic [63:0] swap_bytes(logic [63:0] x);
    return {x[7:0], x[15:8], x[23:16], x[31:24], x[39:32], x[47:40], x[55:48], x[63:56]};
  endfunction

  logic [63:0] count, next;

  assign count  = swap_bytes(count_i);
  assign next_o = swap_bytes(next);
  assign next[0+:PartWidth] = count[0+:PartWidth] + 1'b1;

  for (genvar low = PartWidth; low < 64; low += PartWidth) begin : g_part
    logic carry_q;  // every bit below this part is set

    // A step gives that only by setting bit 0.
    always_ff @(posedge clk_i) carry_q <= !clear_i && &count[low-1:1] && count[0] != step_i;

    assign next[low+:PartWidth] = count[low+:PartWidth] + PartWidth'(carry_q);
  end

endmodule
