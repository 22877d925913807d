// LSH's Mix on one pair of words, combinational, up to but not including the rotation by gamma.
module gemel_lsh_mix #(
  parameter  int WORD_WIDTH = 32,
  localparam int W          = WORD_WIDTH
) (
  input  logic [W-1:0] x_i,
  input  logic [W-1:0] y_i,
  input  logic [W-1:0] constant_i,
  input  logic         odd_i,  // the step's number is odd
  output logic [W-1:0] x_o,
  output logic [W-1:0] y_o
);

  localparam int AlphaEven = gemel_lsh_pkg::alpha(W, 1'b0);
  localparam int AlphaOdd = gemel_lsh_pkg::alpha(W, 1'b1);
  localparam int BetaEven = gemel_lsh_pkg::beta(W, 1'b0);
  localparam int BetaOdd = gemel_lsh_pkg::beta(W, 1'b1);

  function automatic logic [W-1:0] rotl(logic [W-1:0] word, int amount);
    return (word << amount) | (word >> (W - amount));
  endfunction

  logic [W-1:0] first_sum, x, second_sum;

  assign first_sum  = x_i + y_i;
  assign x          = (odd_i ? rotl(first_sum, AlphaOdd) : rotl(first_sum, AlphaEven)) ^ constant_i;
  assign second_sum = x + y_i;
  assign y_o        = odd_i ? rotl(second_sum, BetaOdd) : rotl(second_sum, BetaEven);
  assign x_o        = x + y_o;

endmodule
