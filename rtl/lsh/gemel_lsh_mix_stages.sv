// gemel_lsh_mix for LSH-256, cut after each of its three adders, with the step's constant. It takes
// a pair of words in every cycle, and each pair is one step on from that of four cycles before.
module gemel_lsh_mix_stages #(
  parameter logic [31:0] FIRST_CONSTANT = '0
) (
  input  logic        clk_i,

  input  logic [31:0] x_i,
  input  logic [31:0] y_i,
  input  logic        first_i,  // this is step 0
  input  logic        drop_i,   // two cycles later: the result is zero, and so is the next constant

  output logic [31:0] x_o,      // three cycles later
  output logic [31:0] y_o
);

  localparam int AlphaEven = gemel_lsh_pkg::alpha(32, 1'b0);
  localparam int AlphaOdd = gemel_lsh_pkg::alpha(32, 1'b1);
  localparam int BetaEven = gemel_lsh_pkg::beta(32, 1'b0);
  localparam int BetaOdd = gemel_lsh_pkg::beta(32, 1'b1);

  function automatic logic [31:0] rotl(logic [31:0] word, int amount);
    return (word << amount) | (word >> (32 - amount));
  endfunction

  // The constant goes round with its lane. So does the step's parity: it comes before an adder, and
  // one register for all eight units would be too far from most.
  logic [31:0] constant0_q, constant1_q, constant2_q, constant3_q;
  logic odd0_q, odd1_q, odd2_q, odd3_q;

  always_ff @(posedge clk_i) begin
    {odd1_q, constant1_q} <= first_i ? {1'b0, FIRST_CONSTANT} : {odd0_q, constant0_q};
    {odd2_q, constant2_q} <= {odd1_q, constant1_q};
    {odd3_q, constant3_q} <= drop_i ? '0 : {!odd2_q, constant2_q + rotl(constant2_q, 8)};
    {odd0_q, constant0_q} <= {odd3_q, constant3_q};
  end

  // The first stage is a bare adder, as its words come from furthest away.
  logic [31:0] sum1_q, x1, y1_q, x2_q, sum2_q, y2;

  assign x1 = (odd1_q ? rotl(sum1_q, AlphaOdd) : rotl(sum1_q, AlphaEven)) ^ constant1_q;
  assign y2 = odd2_q ? rotl(sum2_q, BetaOdd) : rotl(sum2_q, BetaEven);

  always_ff @(posedge clk_i) begin
    {sum1_q, y1_q} <= {x_i + y_i, y_i};
    {x2_q, sum2_q} <= {x1, x1 + y1_q};
    {x_o, y_o}     <= drop_i ? '0 : {x2_q + y2, y2};
  end

endmodule
