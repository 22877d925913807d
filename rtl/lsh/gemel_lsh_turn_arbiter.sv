// Shares one resource among four lanes that can ask for it only in their own turns. A lane that
// finds it busy is the next to get it, so none waits for more than the three others.
module gemel_lsh_turn_arbiter (
  input  logic clk_i,
  input  logic clear_i,
  input  logic request_i,  // of the lane whose turn it is, which asks in each turn until granted
  input  logic free_i,
  output logic grant_o
);

  logic [2:0] skip_q;  // a bit for each of the coming turns that belong to the others

  assign grant_o = request_i && free_i && !skip_q[0];

  always_ff @(posedge clk_i) begin
    if (clear_i) skip_q <= '0;
    else skip_q <= request_i && !free_i && !skip_q[0] ? '1 : skip_q >> 1;
  end

endmodule
