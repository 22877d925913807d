// HIGHT's encryption in the fewest gates at a round a cycle, with its own key register.
//
// start_i takes a key and a block on any edge, whatever is under way. done_o rises 32 cycles after
// that edge, and holds with block_o until the next start. block_o is zero while done_o is low,
// since an unfinished block would give the key away.
module gemel_hight_encrypt (
  input  logic         clk_i,
  input  logic         clear_i,  // synchronous: zeroes every register, and lowers done_o

  input  logic         start_i,
  input  logic [127:0] key_i,
  input  logic [63:0]  block_i,

  output logic         done_o,
  output logic [63:0]  block_o
);

  localparam logic [31:0] FirstDeltas = gemel_hight_pkg::deltas(0);
  localparam logic [31:0] DeltasWhenDone = gemel_hight_pkg::deltas(32);

  // ---- The constants' LFSR, which also counts the rounds. Zero is its idle state.

  logic odd_q;
  logic [6:0] lfsr_q;
  logic [10:0] sequence_bits;
  logic [31:0] deltas;

  assign sequence_bits = {lfsr_q[3:0] ^ lfsr_q[6:3], lfsr_q};
  for (genvar i = 0; i < 4; i++) begin : g_delta
    assign deltas[8*i+:8] = {1'b0, sequence_bits[i+:7]};
  end
  assign done_o = lfsr_q == DeltasWhenDone[6:0];

  // ---- The key moves down by four bytes a round, so each round finds its own in the lowest four.
  // They return to the top one place higher, which turns each half of the key by a byte every four
  // rounds. The byte that this pushes out trades places with that of the other round of its pair.

  logic [15:0][7:0] key_q, key_d;

  assign {key_d[15:13], key_d[11:9], key_d[7:0]} = {key_q[2:0], key_q[15:13], key_q[11:4]};
  assign {key_d[12], key_d[8]} = odd_q ? {key_q[12], key_q[3]} : {key_q[3], key_q[12]};

  // ---- Rounds

  logic [63:0] state_q, state_d, unused_mixed;

  gemel_hight_round u_round (
    .state_i  (state_q),
    .subkeys_i(gemel_hight_pkg::add_bytes(key_q[3:0], deltas)),
    .decrypt_i(1'b0),
    .mixed_o  (unused_mixed),
    .state_o  (state_d)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      odd_q   <= 1'b0;
      lfsr_q  <= '0;
      key_q   <= '0;
      state_q <= '0;
    end else if (start_i) begin
      odd_q   <= 1'b0;
      lfsr_q  <= FirstDeltas[6:0];
      key_q   <= key_i;
      state_q <= gemel_hight_pkg::whiten(block_i, key_i, 1'b0, 1'b0);
    end else if (lfsr_q != '0 && !done_o) begin
      odd_q   <= !odd_q;
      lfsr_q  <= sequence_bits[10:4];
      key_q   <= key_d;
      state_q <= state_d;
    end
  end

  // The last round should not have rotated the bytes. The key is back where it began.
  assign block_o = done_o
      ? gemel_hight_pkg::whiten({state_q[7:0], state_q[63:8]}, key_q, 1'b0, 1'b1) : '0;

endmodule
