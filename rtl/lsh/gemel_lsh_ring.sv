// LSH-256's compression function for four lanes, each with a chaining value of its own.
//
// One step is cut into four stages that form a ring, and the lanes follow one another round it.
// Every cycle is one lane's turn, and the first group of ports is that lane's alone. A lane's step
// count and constants go round with it, so its own turns and its block decide all that it gives.
//
// A request starts cv = CF(cv, block). The lane is ready again 26 turns later, so blocks follow one
// another with no gap, and is idle after 28. A lane promises nothing until it has been cleared.
module gemel_lsh_ring (
  input  logic         clk_i,

  input  logic         clear_i,  // zeroes the chaining value, and drops any request
  input  logic         init_i,   // counts while idle_o is high: the chaining value becomes the IV
  input  logic         short_i,  // of LSH-256-224, and not of LSH-256-256
  input  logic         valid_i,
  output logic         ready_o,
  output logic         idle_o,

  input  logic [127:0] block_i,  // a request's eight rows, from three cycles after its turn
  output logic [511:0] cv_o      // three cycles after an idle turn: the value as that turn began
);

  localparam logic [4:0] Steps = 5'(gemel_lsh_pkg::num_steps(32));
  localparam logic [511:0] FirstConstants = gemel_lsh_pkg::first_constants(32);
  localparam logic [1023:0] Iv224 = gemel_lsh_pkg::initial_value(32, 224);
  localparam logic [1023:0] Iv256 = gemel_lsh_pkg::initial_value(32, 256);

  // ---- Control. A number in a name or an index counts the cycles since the lane's turn.

  // Turns since the request: step j follows the turn of age j + 1, and the final MsgAdd that of the
  // last age. An idle lane's age is zero.
  logic [4:0] age0_q, age1_q, age2_q, age3_q;
  logic start1_q, rests;

  assign rests = age1_q == '0 || age1_q == Steps + 1'b1;

  always_ff @(posedge clk_i) begin
    start1_q <= !clear_i && valid_i && ready_o;
    age1_q   <= clear_i ? '0 : age0_q;
    age2_q   <= rests || start1_q ? 5'(start1_q) : age1_q + 1'b1;
    age3_q   <= age2_q;
    age0_q   <= age3_q;
    ready_o  <= age3_q == '0 || age3_q >= Steps;
    idle_o   <= age3_q == '0;
  end

  // Each of these steers hundreds of bits, so it comes straight from a register.
  logic [5:1] keep_q, iv224_q, iv256_q;
  logic [3:2] load_q;
  logic [5:2] first_q;
  logic [7:2] rest_q;
  logic inits;

  assign inits = !clear_i && init_i && idle_o;

  always_ff @(posedge clk_i) begin
    keep_q  <= {keep_q[4:1], !clear_i && !inits};
    iv224_q <= {iv224_q[4:1], inits && short_i};
    iv256_q <= {iv256_q[4:1], inits && !short_i};
    load_q  <= {load_q[2], age1_q == 5'd1 || age1_q == 5'd2};
    first_q <= {first_q[4:2], age1_q == 5'd1};
    rest_q  <= {rest_q[6:2], rests};
  end

  // ---- The block. This window shows its halves just when steps 0 and 1 need them.

  logic [511:0] window_q;

  always_ff @(posedge clk_i) window_q <= {block_i, window_q[511:128]};

  // ---- MsgAdd
  //
  // After the last step the chaining value is state ^ expanded. If another block follows at once,
  // its step 0 does that final MsgAdd too. If not, the lane moves the sum into the message's
  // registers and keeps it there by adding zero, so no register is spent on waiting.

  logic [511:0] expanded3_q, message3, addend4_q, state4, added5_q;

  assign message3 = load_q[3] ? window_q : expanded3_q;

  always_ff @(posedge clk_i) begin
    addend4_q <= message3 ^ (first_q[3] ? expanded3_q : '0);
    added5_q  <= state4 ^ addend4_q;
  end

  // ---- Message expansion: M[j+1] = M[j] + tau(M[j-1]), where M[j-1] is the turn before's

  logic [511:0] message4_q, message5_q, message6_q, older3_q, older4_q, older5_q, older6_q;

  always_ff @(posedge clk_i) begin
    message4_q <= message3;
    message5_q <= message4_q ^ (rest_q[4] ? state4 : '0);
    message6_q <= (message5_q & {512{keep_q[5]}}) |
                  (Iv224[511:0] & {512{iv224_q[5]}}) | (Iv256[511:0] & {512{iv256_q[5]}});

    older3_q <= message6_q;
    older4_q <= older3_q;
    older5_q <= older4_q;
    older6_q <= rest_q[5] ? '0 : older5_q;
  end

  for (genvar l = 0; l < 16; l++) begin : g_expand
    localparam int Tau = gemel_lsh_pkg::tau(l);
    always_ff @(posedge clk_i) expanded3_q[32*l+:32] <= message6_q[32*l+:32] + older6_q[32*Tau+:32];
  end

  assign cv_o = older3_q;

  // ---- Mix and WordPerm

  logic [511:0] mixed;

  for (genvar l = 0; l < 8; l++) begin : g_mix
    gemel_lsh_mix_stages #(
      .FIRST_CONSTANT(FirstConstants[32*l+:32])
    ) u_mix (
      .clk_i,
      .x_i    (added5_q[32*l+:32]),
      .y_i    (added5_q[32*(l+8)+:32]),
      .first_i(first_q[5]),
      .drop_i (rest_q[7]),
      .x_o    (mixed[32*l+:32]),
      .y_o    (mixed[32*(l+8)+:32])
    );
  end

  gemel_lsh_shuffle #(
    .WORD_WIDTH(32)
  ) u_shuffle (
    .state_i(mixed),
    .state_o(state4)
  );

endmodule
