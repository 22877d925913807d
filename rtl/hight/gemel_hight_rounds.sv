// HIGHT's rounds in one direction, combinational. This is a chain of gemel_hight_round,
// rearranged so that a single LUT stands between one round's adders and the next one's.
//
// A round XORs a sum into a byte, and the next round takes F0 or F1 of that. Both are linear, so
// the byte is passed on as two terms, and F of the old one is ready before the sum arrives.
module gemel_hight_rounds #(
  parameter int ROUNDS  = 4,
  parameter int DECRYPT = 0
) (
  input  logic [63:0]          state_i,
  input  logic [32*ROUNDS-1:0] subkeys_i,  // four for each round, in the order of use
  // The last round's result before its rotation is the XOR of these two. sums_o is in odd bytes.
  output logic [63:0]          mixed_o,
  output logic [63:0]          sums_o,
  output logic [63:0]          state_o
);

  localparam logic [7:0] Invert = {8{DECRYPT != 0}};  // a - b = ~(~a + b)

  function automatic logic [7:0] f0(logic [7:0] x);
    return {x[6:0], x[7]} ^ {x[5:0], x[7:6]} ^ {x[0], x[7:1]};
  endfunction

  function automatic logic [7:0] f1(logic [7:0] x);
    return {x[4:0], x[7:5]} ^ {x[3:0], x[7:4]} ^ {x[1:0], x[7:2]};
  endfunction

  function automatic logic [63:0] rotate(logic [63:0] x);
    return DECRYPT != 0 ? {x[7:0], x[63:8]} : {x[55:0], x[63:56]};
  endfunction

  for (genvar r = 0; r < ROUNDS; r++) begin : g_round
    // The state is early ^ late. Only its even bytes have a late term.
    logic [63:0] early, late, mixed_early, mixed_late;

    if (r == 0) begin : g_first
      assign {early, late} = {state_i, 64'd0};
    end else begin : g_next
      assign {early, late} = {rotate(g_round[r-1].mixed_early), rotate(g_round[r-1].mixed_late)};
    end

    for (genvar half = 0; half < 2; half++) begin : g_half
      logic [7:0] x0, x1, x2, x3, late0, late2, k0, k1, sum1, sum3;
      (* keep *) logic [7:0] f1_early, f0_early;  // or synthesis would undo the rearrangement

      assign {x3, x2, x1, x0} = early[32*half+:32];
      assign {late2, late0} = {late[32*half+16+:8], late[32*half+:8]};
      assign {k1, k0} = subkeys_i[32*r+16*half+:16];
      assign f1_early = f1(x0) ^ k0;
      assign f0_early = f0(x2);
      assign sum1 = (x1 ^ Invert) + (f1_early ^ f1(late0));
      assign sum3 = k1 + (f0_early ^ f0(late2));

      assign mixed_early[32*half+:32] = {x3, x2 ^ late2, Invert, x0 ^ late0};
      assign mixed_late[32*half+:32]  = {sum3, 8'h00, sum1, 8'h00};
    end

    logic unused_odd_bytes;
    assign unused_odd_bytes = ^late;
  end

  assign mixed_o = g_round[ROUNDS-1].mixed_early;
  assign sums_o  = g_round[ROUNDS-1].mixed_late;
  assign state_o = rotate(mixed_o ^ sums_o);

endmodule
