// One step of LSH, combinational: MsgAdd, Mix and WordPerm. Word l of a port is bits [W*l +: W].
module gemel_lsh_step #(
  parameter  int WORD_WIDTH = 32,  // 32 for LSH-256, 64 for LSH-512
  localparam int W          = WORD_WIDTH
) (
  input  logic [16*W-1:0] state_i,
  input  logic [16*W-1:0] message_i,    // M[j]
  input  logic [8*W-1:0]  constants_i,  // SC[j]
  input  logic            odd_i,        // j is odd
  output logic [16*W-1:0] state_o
);

  logic [16*W-1:0] added, mixed;

  assign added = state_i ^ message_i;

  for (genvar l = 0; l < 8; l++) begin : g_mix
    gemel_lsh_mix #(
      .WORD_WIDTH(W)
    ) u_mix (
      .x_i       (added[l*W+:W]),
      .y_i       (added[(l+8)*W+:W]),
      .constant_i(constants_i[l*W+:W]),
      .odd_i,
      .x_o       (mixed[l*W+:W]),
      .y_o       (mixed[(l+8)*W+:W])
    );
  end

  gemel_lsh_shuffle #(
    .WORD_WIDTH(W)
  ) u_shuffle (
    .state_i(mixed),
    .state_o
  );

endmodule
