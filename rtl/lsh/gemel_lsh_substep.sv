// One cycle of an LSH step with fewer than eight Mix units, combinational.
//
// Both halves of the state move down by MIX_UNITS words: the lowest go through MsgAdd and Mix, and
// come back in at the top. After 8 / MIX_UNITS cycles every word is home, and is shuffled.
module gemel_lsh_substep #(
  parameter  int WORD_WIDTH = 32,
  parameter  int MIX_UNITS  = 1,
  localparam int W          = WORD_WIDTH,
  localparam int Slice      = MIX_UNITS * W
) (
  input  logic [16*W-1:0]  state_i,
  input  logic [Slice-1:0] message_x_i,  // this cycle's words of M[j], from its lower half
  input  logic [Slice-1:0] message_y_i,  // and from its upper half
  input  logic [Slice-1:0] constants_i,
  input  logic             odd_i,
  input  logic             mix_i,        // low for the MsgAdd that ends a compression
  input  logic             shuffle_i,
  output logic [16*W-1:0]  state_o
);

  logic [Slice-1:0] x, y, mixed_x, mixed_y;
  logic [16*W-1:0] moved, shuffled;

  assign x = state_i[0+:Slice] ^ message_x_i;
  assign y = state_i[8*W+:Slice] ^ message_y_i;

  for (genvar u = 0; u < MIX_UNITS; u++) begin : g_mix
    gemel_lsh_mix #(
      .WORD_WIDTH(W)
    ) u_mix (
      .x_i       (x[u*W+:W]),
      .y_i       (y[u*W+:W]),
      .constant_i(constants_i[u*W+:W]),
      .odd_i,
      .x_o       (mixed_x[u*W+:W]),
      .y_o       (mixed_y[u*W+:W])
    );
  end

  assign moved = {mix_i ? mixed_y : y, state_i[16*W-1:8*W+Slice],
                  mix_i ? mixed_x : x, state_i[8*W-1:Slice]};

  gemel_lsh_shuffle #(
    .WORD_WIDTH(W)
  ) u_shuffle (
    .state_i(moved),
    .state_o(shuffled)
  );

  assign state_o = shuffle_i ? shuffled : moved;

endmodule
