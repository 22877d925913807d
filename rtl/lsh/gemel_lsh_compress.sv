// LSH's compression function, on a chaining value and a block that it holds.
//
// Both are written through byte strobes, whole in one cycle or a little at a time, up to and
// including the edge where valid_i and ready_o are both high. That edge starts cv = CF(cv, block),
// which leaves the block zero. With eight Mix units it takes one cycle a step; with fewer,
// 8 / MIX_UNITS cycles for each step and for the final MsgAdd. ready_o is already high in the last
// cycle, so blocks follow one another with no gap.
module gemel_lsh_compress #(
  parameter  int WORD_WIDTH = 32,  // 32 for LSH-256, 64 for LSH-512
  parameter  int MIX_UNITS  = 8,   // 1, 2, 4 or 8
  localparam int W          = WORD_WIDTH
) (
  input  logic            clk_i,
  input  logic            clear_i,       // synchronous: zeroes both, drops any request

  input  logic [16*W-1:0] cv_i,
  input  logic [2*W-1:0]  cv_strb_i,     // counts while idle_o is high
  input  logic [32*W-1:0] block_i,
  input  logic [4*W-1:0]  block_strb_i,  // counts while ready_o is high
  input  logic            valid_i,
  output logic            ready_o,

  output logic            idle_o,        // every request is done, and cv_o holds the result
  output logic [16*W-1:0] cv_o
);

  if (W != 32 && W != 64) begin : g_bad_word_width
    $fatal(1, "WORD_WIDTH must be 32 or 64");
  end
  if (MIX_UNITS != 1 && MIX_UNITS != 2 && MIX_UNITS != 4 && MIX_UNITS != 8) begin : g_bad_mix_units
    $fatal(1, "MIX_UNITS must be 1, 2, 4 or 8");
  end

  localparam int Steps = gemel_lsh_pkg::num_steps(W);
  localparam int Phases = 8 / MIX_UNITS;
  localparam int PhaseWidth = $clog2(Phases);
  localparam int Cycles = Phases == 1 ? Steps : (Steps + 1) * Phases;
  localparam int CycleWidth = 5 + PhaseWidth;
  localparam logic [511:0] FirstConstants = gemel_lsh_pkg::first_constants(W);

  // ---- Control

  logic busy_q, ready_q;
  logic [CycleWidth-1:0] cycle_q;  // the step, then the phase within it

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      busy_q  <= 1'b0;
      ready_q <= 1'b1;
      cycle_q <= '0;
    end else if (ready_q) begin
      busy_q  <= valid_i;
      ready_q <= !valid_i;
      cycle_q <= '0;
    end else begin
      ready_q <= cycle_q == CycleWidth'(Cycles - 2);
      cycle_q <= cycle_q + 1'b1;
    end
  end

  logic [2:0] column;  // the first of the word pairs that this cycle mixes
  logic odd;

  assign column = 3'(cycle_q << (3 - PhaseWidth));
  assign odd    = cycle_q[PhaseWidth];

  // ---- Step constants: a ring that turns with the columns, and advances each word that it uses

  logic [8*W-1:0] constants_q;
  logic [MIX_UNITS*W-1:0] advanced;

  for (genvar u = 0; u < MIX_UNITS; u++) begin : g_constant
    logic [W-1:0] word;
    assign word = constants_q[u*W+:W];
    assign advanced[u*W+:W] = word + {word[W-9:0], word[W-1:W-8]};
  end

  always_ff @(posedge clk_i) begin
    if (ready_q) constants_q <= FirstConstants[8*W-1:0];
    else constants_q <= (8 * W)'({advanced, constants_q} >> MIX_UNITS * W);
  end

  // ---- Message: {M[j+1], M[j]} at the start of step j

  logic [32*W-1:0] message_d, message_q, expanded;
  logic [4*W-1:0] spent_d, spent_q;

  gemel_lsh_expand #(
    .WORD_WIDTH(W),
    .MIX_UNITS (MIX_UNITS)
  ) u_expand (
    .column_i (column),
    .message_i(message_q),
    .spent_i  (spent_q),
    .message_o(expanded),
    .spent_o  (spent_d)
  );

  // Each byte has one clear, one enable and one two-way choice: a flip-flop and a single LUT.
  always_comb begin
    message_d = message_q;
    for (int b = 0; b < 4 * W; b++) begin
      if (!ready_q || block_strb_i[b]) begin
        message_d[8*b+:8] = ready_q ? block_i[8*b+:8] : expanded[8*b+:8];
      end
      if (clear_i || (busy_q && ready_q && !block_strb_i[b])) message_d[8*b+:8] = '0;
    end
  end

  always_ff @(posedge clk_i) begin
    message_q <= message_d;
    spent_q   <= clear_i || ready_q ? '0 : spent_d;
  end

  // ---- State

  logic [16*W-1:0] state_d, state_q, stepped;

  if (MIX_UNITS == 8) begin : g_parallel
    logic [16*W-1:0] step_out;

    gemel_lsh_step #(
      .WORD_WIDTH(W)
    ) u_step (
      .state_i    (state_q),
      .message_i  (message_q[0+:16*W]),
      .constants_i(constants_q),
      .odd_i      (odd),
      .state_o    (step_out)
    );

    // The last step's cycle also does the final MsgAdd.
    assign stepped = step_out ^ (ready_q ? message_q[16*W+:16*W] : '0);
  end else begin : g_serial
    logic mix;
    assign mix = cycle_q[PhaseWidth+:5] != 5'(Steps);

    gemel_lsh_substep #(
      .WORD_WIDTH(W),
      .MIX_UNITS (MIX_UNITS)
    ) u_substep (
      .state_i    (state_q),
      .message_x_i(message_q[0+:MIX_UNITS*W]),
      .message_y_i(message_q[8*W+:MIX_UNITS*W]),
      .constants_i(constants_q[0+:MIX_UNITS*W]),
      .odd_i      (odd),
      .mix_i      (mix),
      .shuffle_i  (!ready_q && column == 3'(8 - MIX_UNITS)),
      .state_o    (stepped)
    );
  end

  always_comb begin
    state_d = state_q;
    for (int b = 0; b < 2 * W; b++) begin
      if (busy_q || cv_strb_i[b]) state_d[8*b+:8] = busy_q ? stepped[8*b+:8] : cv_i[8*b+:8];
    end
  end

  always_ff @(posedge clk_i) state_q <= clear_i ? '0 : state_d;

  assign ready_o = ready_q;
  assign idle_o  = !busy_q;
  assign cv_o    = state_q;

endmodule
