// One cycle of LSH's message expansion M[j+2][l] = M[j+1][l] + M[j][tau[l]], combinational.
//
// tau keeps words 0-7 apart from words 8-15, so each half is a delay line of its own: eight words
// of M[j], then eight of M[j+1]. A cycle moves both lines down by MIX_UNITS words, so the words
// that the Mix units need are always the lowest. tau reaches at most two words back, and those two
// are kept as they leave. With eight units, this is {M[j+1], M[j]} -> {M[j+2], M[j+1]}.
module gemel_lsh_expand #(
  parameter  int WORD_WIDTH = 32,
  parameter  int MIX_UNITS  = 8,
  localparam int W          = WORD_WIDTH
) (
  input  logic [2:0]      column_i,  // how far the lines have moved in this step, in words
  input  logic [32*W-1:0] message_i,
  input  logic [4*W-1:0]  spent_i,   // the last two words to leave each line
  output logic [32*W-1:0] message_o,
  output logic [4*W-1:0]  spent_o
);

  localparam int Phases = 8 / MIX_UNITS;

  for (genvar half = 0; half < 2; half++) begin : g_half
    logic [18*W-1:0] line;
    logic [MIX_UNITS*W-1:0] fresh;

    assign line = {message_i[(16+8*half)*W+:8*W], message_i[8*half*W+:8*W], spent_i[2*half*W+:2*W]};

    for (genvar u = 0; u < MIX_UNITS; u++) begin : g_adder
      logic [Phases*W-1:0] taps;

      for (genvar phase = 0; phase < Phases; phase++) begin : g_tap
        localparam int Column = phase * MIX_UNITS;
        localparam int Tap = 2 + gemel_lsh_pkg::tau(8 * half + Column + u) - 8 * half - Column;
        assign taps[phase*W+:W] = line[Tap*W+:W];
      end

      assign fresh[u*W+:W] = line[(10+u)*W+:W] + taps[32'(column_i)/MIX_UNITS*W+:W];
    end

    assign {message_o[(16+8*half)*W+:8*W], message_o[8*half*W+:8*W], spent_o[2*half*W+:2*W]} =
        (18 * W)'({fresh, line} >> MIX_UNITS * W);
  end

endmodule
