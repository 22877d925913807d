// The tables of gemel_keccak_serial: the words that each cycle of a round works on.
//
// A word is {x + 5y, odd}, and holds the even or the odd bits of a lane. A column is {x, odd}.
module gemel_keccak_walk (
  input  logic [3:0] line_i,
  input  logic [2:0] tick_i,

  // Line t is the column x = 3t, and tick y is one of its words.
  output logic [5:0] theta_word_o,
  output logic [3:0] theta_column_o,  // whose effect the two lines before this one make

  // Line {y, odd} is a row after pi, and tick x is one of its words.
  output logic [5:0] chi_word_o,      // where that word is before rho and pi,
  output logic [3:0] chi_column_o,    // the column that it is in,
  output logic [4:0] rotation_o,      // and how far to the left rho rotates it
  output logic [5:0] chi_target_o     // word x - 2 of the row, which this one completes
);

  logic [30:0] entries[128];

  for (genvar line = 0; line < 16; line++) begin : g_line
    for (genvar tick = 0; tick < 8; tick++) begin : g_tick
      localparam int Odd = line % 2, X = tick % 5, Y = line / 2 % 5;
      localparam int SourceX = (X + 3 * Y) % 5;
      localparam int Offset = gemel_keccak_pkg::rho_offset(SourceX + 5 * X);
      localparam int SourceOdd = (Odd + Offset) % 2;

      assign entries[8*line+tick] = {
        5'(3 * line % 5 + 5 * X), 1'(Odd),
        3'((3 * line + 3) % 5), 1'(1 - Odd),
        5'(SourceX + 5 * X), 1'(SourceOdd),
        3'(SourceX), 1'(SourceOdd),
        5'((Offset + SourceOdd) / 2),
        5'((X + 3) % 5 + 5 * Y), 1'(Odd)
      };
    end
  end

  assign {theta_word_o, theta_column_o, chi_word_o, chi_column_o, rotation_o, chi_target_o} =
      entries[{line_i, tick_i}];

endmodule
