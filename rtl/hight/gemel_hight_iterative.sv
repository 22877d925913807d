// gemel_hight_cipher with a few round units in a loop. See there for the ports.
//
// The subkeys come from a three-stage pipeline that runs ahead of the rounds. It takes three cycles
// to fill from idle, and runs straight on into the next block, which has the same key.
module gemel_hight_iterative #(
  parameter int TAG_WIDTH        = 1,
  parameter int ROUNDS_PER_CYCLE = 1,
  parameter int SHARED_ROUND     = 0
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  output logic                 idle_o,

  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [127:0]         key_i,
  input  logic                 decrypt_i,
  input  logic [63:0]          block_i,
  input  logic [TAG_WIDTH-1:0] tag_i,

  output logic                 valid_o,
  input  logic                 ready_i,
  output logic [63:0]          block_o,
  output logic [TAG_WIDTH-1:0] tag_o
);

  localparam int Lead = 3;
  localparam int CountWidth = 5 - $clog2(ROUNDS_PER_CYCLE);

  // ---- Control

  logic busy_q, running_q, last_q;
  logic [CountWidth-1:0] count_q;  // the cycle of a block that is entering the subkey pipeline
  logic advance, finish, ends;

  // The last round waits for the previous result to leave.
  assign advance = !(last_q && valid_o);
  assign finish  = last_q && !valid_o;
  assign ends    = running_q && count_q == CountWidth'(Lead - 2);
  assign idle_o  = !busy_q && !valid_o;

  always_ff @(posedge clk_i) begin
    if (clear_i || (finish && !valid_i)) begin
      busy_q    <= 1'b0;
      running_q <= 1'b0;
      last_q    <= 1'b0;
      count_q   <= '0;
    end else if (!busy_q) begin
      busy_q <= valid_i;
    end else if (advance) begin
      running_q <= running_q || count_q == CountWidth'(Lead - 1);
      last_q    <= ends;
      count_q   <= count_q + 1'b1;
    end
  end

  // This is !busy_q || finish, from a register: the core's input port waits for it.
  always_ff @(posedge clk_i) begin
    ready_o <= clear_i || (ready_o ? !valid_i : (last_q || ends) && (!valid_o || ready_i));
  end

  // ---- Subkeys

  logic [31:0] delta_table[32];
  logic [32*ROUNDS_PER_CYCLE-1:0] subkeys;

  for (genvar r = 0; r < 32; r++) begin : g_deltas
    localparam logic [31:0] Deltas = gemel_hight_pkg::deltas(r);
    assign delta_table[r] = Deltas;
  end

  for (genvar u = 0; u < ROUNDS_PER_CYCLE; u++) begin : g_schedule
    logic [4:0] position, round;
    logic [3:0] first_byte_q;
    logic [31:0] early_deltas_q, deltas_q, key_bytes_q, subkeys_q;

    assign position = 5'(count_q) << $clog2(ROUNDS_PER_CYCLE) | 5'(u);
    assign round    = decrypt_i ? ~position : position;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        first_byte_q   <= '0;
        early_deltas_q <= '0;
        deltas_q       <= '0;
        key_bytes_q    <= '0;
        subkeys_q      <= '0;
      end else if (advance) begin
        first_byte_q   <= gemel_hight_pkg::first_key_byte(round);
        early_deltas_q <= delta_table[round];
        deltas_q       <= early_deltas_q;
        key_bytes_q    <= gemel_hight_pkg::key_bytes(key_i, first_byte_q);
        subkeys_q      <= gemel_hight_pkg::add_bytes(key_bytes_q, deltas_q);
      end
    end

    assign subkeys[32*u+:32] = subkeys_q;
  end

  // ---- Rounds. With a loop for each direction, no multiplexer for the direction is on their path.

  localparam int Loops = SHARED_ROUND != 0 ? 1 : 2;

  logic [63:0] results[Loops];
  logic subtracts;

  assign subtracts = SHARED_ROUND != 0 && decrypt_i;

  for (genvar way = 0; way < Loops; way++) begin : g_loop
    // Loop 1 decrypts. As a - b = ~(~a + b), it whitens as loop 0 does, with the two keys exchanged
    // and between inversions, which join the logic around them.
    localparam logic Exchanged = way == 1;
    localparam logic [63:0] Invert = {64{Exchanged}};

    logic [63:0] whitened, state_q, mixed, sums, rotated, result_q, sums_q;

    assign whitened =
        Invert ^ gemel_hight_pkg::whiten(Invert ^ block_i, key_i, subtracts, Exchanged);

    if (SHARED_ROUND != 0) begin : g_shared
      assign sums = '0;

      gemel_hight_round u_round (
        .state_i  (state_q),
        .subkeys_i(subkeys),
        .decrypt_i,
        .mixed_o  (mixed),
        .state_o  (rotated)
      );
    end else begin : g_one_way
      gemel_hight_rounds #(
        .ROUNDS (ROUNDS_PER_CYCLE),
        .DECRYPT(way)
      ) u_rounds (
        .state_i  (state_q),
        .subkeys_i(subkeys),
        .mixed_o  (mixed),
        .sums_o   (sums),
        .state_o  (rotated)
      );
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) state_q <= '0;
      else if (ready_o) state_q <= whitened;
      else if (running_q && !last_q) state_q <= rotated;

      if (clear_i) {result_q, sums_q} <= '0;
      else if (finish) {result_q, sums_q} <= {Invert ^ mixed, sums};
    end

    // Whitening leaves the odd bytes alone, so the last sums can join after it.
    assign results[way] =
        sums_q ^ Invert ^ gemel_hight_pkg::whiten(result_q, key_i, subtracts, !Exchanged);
  end

  assign block_o = decrypt_i ? results[Loops-1] : results[0];

  logic [TAG_WIDTH-1:0] tag_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) tag_q <= '0;
    else if (ready_o) tag_q <= tag_i;

    if (clear_i) {valid_o, tag_o} <= '0;
    else if (finish) {valid_o, tag_o} <= {1'b1, tag_q};
    else if (ready_i) valid_o <= 1'b0;
  end

endmodule
