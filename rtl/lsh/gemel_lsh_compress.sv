// LSH's compression function, on a chaining value and a block that it holds.
//
// Both are written through byte strobes, whole in one cycle or a little at a time, up to and
// including the edge where valid_i and ready_o are both high. That edge starts cv = CF(cv, block),
// which leaves the block zero. A step takes 8 / MIX_UNITS cycles, and with fewer than eight units
// so does the final MsgAdd. ready_o is already high in the last cycle, so blocks follow one another
// with no gap.
module gemel_lsh_compress #(
  parameter  int WORD_WIDTH  = 32,  // 32 for LSH-256, 64 for LSH-512
  parameter  int MIX_UNITS   = 8,   // 1, 2, 4, 8 or 16
  parameter  int SPLIT_STEPS = 0,   // with 8 units, 1 builds even and odd steps apart, for speed
  localparam int W           = WORD_WIDTH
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
  if (MIX_UNITS < 1 || MIX_UNITS > 16 || (MIX_UNITS & (MIX_UNITS - 1)) != 0) begin : g_bad_mix_units
    $fatal(1, "MIX_UNITS must be 1, 2, 4, 8 or 16");
  end
  if (SPLIT_STEPS != 0 && SPLIT_STEPS != 1) begin : g_bad_split_steps
    $fatal(1, "SPLIT_STEPS must be 0 or 1");
  end

  localparam int Steps = gemel_lsh_pkg::num_steps(W);
  localparam int StepsPerCycle = MIX_UNITS > 8 ? 2 : 1;
  localparam int Units = MIX_UNITS > 8 ? 8 : MIX_UNITS;  // that work side by side
  localparam int Phases = 8 / Units;
  localparam int PhaseWidth = $clog2(Phases);
  localparam int Cycles = Phases == 1 ? Steps / StepsPerCycle : (Steps + 1) * Phases;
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
  assign column = 3'(cycle_q << (3 - PhaseWidth));

  // ---- The step constants and the message, {M[j+1], M[j]}, as each of the cycle's steps has them

  logic [8*W-1:0] constants_q;
  logic [32*W-1:0] message_d, message_q, expanded;
  logic [4*W-1:0] spent_q;

  for (genvar s = 0; s < StepsPerCycle; s++) begin : g_schedule
    logic [8*W-1:0] constants, next_constants;
    logic [32*W-1:0] message, next_message;
    logic [4*W-1:0] spent, next_spent;
    logic [Units*W-1:0] advanced;

    if (s == 0) begin : g_first
      assign {constants, message, spent} = {constants_q, message_q, spent_q};
    end else begin : g_next
      assign constants = g_schedule[s-1].next_constants;
      assign message   = g_schedule[s-1].next_message;
      assign spent     = g_schedule[s-1].next_spent;
    end

    // The constants are a ring that turns with the columns, and advances each word that it uses.
    for (genvar u = 0; u < Units; u++) begin : g_constant
      logic [W-1:0] word;
      assign word = constants[u*W+:W];
      assign advanced[u*W+:W] = word + {word[W-9:0], word[W-1:W-8]};
    end

    assign next_constants = (8 * W)'({advanced, constants} >> Units * W);

    gemel_lsh_expand #(
      .WORD_WIDTH(W),
      .MIX_UNITS (Units)
    ) u_expand (
      .column_i (column),
      .message_i(message),
      .spent_i  (spent),
      .message_o(next_message),
      .spent_o  (next_spent)
    );
  end

  assign expanded = g_schedule[StepsPerCycle-1].next_message;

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
    constants_q <= ready_q ? FirstConstants[8*W-1:0] : g_schedule[StepsPerCycle-1].next_constants;
    message_q   <= message_d;
    spent_q     <= clear_i || ready_q ? '0 : g_schedule[StepsPerCycle-1].next_spent;
  end

  // ---- State

  logic [16*W-1:0] state_d, state_q, written;

  for (genvar b = 0; b < 2 * W; b++) begin : g_written
    assign written[8*b+:8] = cv_strb_i[b] ? cv_i[8*b+:8] : state_q[8*b+:8];
  end

  if (StepsPerCycle == 2 || (Units == 8 && SPLIT_STEPS != 0)) begin : g_two_steps
    // An even and an odd step have no multiplexers for their rotations. A register holds the state
    // after its next MsgAdd, so that Mix's first adder follows it directly.
    localparam logic [16*W-1:0] NoWords = '0;

    logic [16*W-1:0] even_out, halfway, odd_in, odd_out, first_words;

    gemel_lsh_step #(
      .WORD_WIDTH(W)
    ) u_even (
      .state_i    (state_q),
      .message_i  (NoWords),
      .constants_i(constants_q),
      .odd_i      (1'b0),
      .state_o    (even_out)
    );

    assign halfway = even_out ^ message_q[16*W+:16*W];

    if (StepsPerCycle == 2) begin : g_in_a_row
      assign odd_in = halfway;
    end else begin : g_in_turn
      // This and state_q hold the state in turn. What the other one holds is never used.
      always_ff @(posedge clk_i) odd_in <= clear_i ? '0 : halfway;
    end

    gemel_lsh_step #(
      .WORD_WIDTH(W)
    ) u_odd (
      .state_i    (odd_in),
      .message_i  (NoWords),
      .constants_i(g_schedule[StepsPerCycle-1].constants),
      .odd_i      (1'b1),
      .state_o    (odd_out)
    );

    for (genvar b = 0; b < 2 * W; b++) begin : g_first_words
      assign first_words[8*b+:8] = block_strb_i[b] ? block_i[8*b+:8] :
                                   busy_q ? '0 : message_q[8*b+:8];
    end

    // Kept whole, so that a single LUT follows the last adder.
    (* keep *) logic [16*W-1:0] addend;

    assign addend  = (busy_q ? expanded[0+:16*W] : written) ^
                     (valid_i && ready_q ? first_words : '0);
    assign state_d = (busy_q ? odd_out : '0) ^ addend;
  end else if (Units == 8) begin : g_one_step
    logic [16*W-1:0] step_out;

    gemel_lsh_step #(
      .WORD_WIDTH(W)
    ) u_step (
      .state_i    (state_q),
      .message_i  (message_q[0+:16*W]),
      .constants_i(constants_q),
      .odd_i      (cycle_q[PhaseWidth]),
      .state_o    (step_out)
    );

    // The last step's cycle also does the final MsgAdd.
    assign state_d = busy_q ? step_out ^ (ready_q ? message_q[16*W+:16*W] : '0) : written;
  end else begin : g_serial
    logic [16*W-1:0] stepped;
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
      .odd_i      (cycle_q[PhaseWidth]),
      .mix_i      (mix),
      .shuffle_i  (!ready_q && column == 3'(8 - MIX_UNITS)),
      .state_o    (stepped)
    );

    assign state_d = busy_q ? stepped : written;
  end

  always_ff @(posedge clk_i) state_q <= clear_i ? '0 : state_d;

  assign ready_o = ready_q;
  assign idle_o  = !busy_q;
  assign cv_o    = state_q;

endmodule
