// A register for a value in two shares, which it shares anew: each gets the same random bits.
// Its outputs say nothing of what came before, so gemel_masked_and may pair one operand's share 0
// with the other's share 1, provided that the two operands took different random bits.
module gemel_masked_refresh #(
  parameter int WIDTH = 1
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  load_i,    // only on an edge where random_i is fresh
  input  logic [WIDTH-1:0]      random_i,
  input  logic [1:0][WIDTH-1:0] value_i,
  output logic [1:0][WIDTH-1:0] value_o
);

  for (genvar s = 0; s < 2; s++) begin : g_share
    (* dont_touch = "true", preserve *) logic [WIDTH-1:0] value_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) value_q <= '0;
      else if (load_i) value_q <= value_i[s] ^ random_i;
    end

    assign value_o[s] = value_q;
  end

endmodule
