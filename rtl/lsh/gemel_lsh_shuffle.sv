// The end of an LSH step, all wiring: gamma on the upper eight words, then the permutation sigma.
module gemel_lsh_shuffle #(
  parameter  int WORD_WIDTH = 32,
  localparam int W          = WORD_WIDTH
) (
  input  logic [16*W-1:0] state_i,
  output logic [16*W-1:0] state_o
);

  for (genvar l = 0; l < 16; l++) begin : g_word
    localparam int Source = gemel_lsh_pkg::sigma(l);
    localparam int Gamma = Source < 8 ? 0 : gemel_lsh_pkg::gamma(W, Source % 8);

    logic [W-1:0] word;
    assign word = state_i[Source*W+:W];
    assign state_o[l*W+:W] = W'({word, word} >> (W - Gamma));
  end

endmodule
