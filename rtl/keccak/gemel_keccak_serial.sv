// The sponge of SHA3-256 with its state in block RAM: bytes in, and then the digest's bytes out.
//
// A lane is two 32-bit words, its even bits and its odd bits, so that rho makes each word from a
// single other. A round reads one bank of the RAM twice, and writes the other bank:
//
//   Theta  sums the ten columns of words, and leaves theta's effect on each in a second RAM.
//          An effect joins two columns, and the walk visits those one after the other.
//   Chi    reads the words of each row in the order that pi gives them, and adds their effects and
//          rotates them. A window of three then gives chi; the first two are read again at the end.
module gemel_keccak_serial (
  input  logic       clk_i,
  input  logic       clear_i,   // synchronous: starts a wipe, which leaves the state zero

  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] byte_i,
  input  logic       finish_i,  // counts with ready_o, in place of a byte after a whole block

  output logic       valid_o,
  input  logic       ready_i,
  output logic [7:0] byte_o,

  output logic       last_o     // with ready_o or valid_o: the last byte of a block or the digest
);

  localparam int RateBytes = 136, DigestBytes = 32, Rounds = 24;

  // ---- Control

  typedef enum logic [2:0] {
    Wipe,
    Settle,  // until the last write has landed
    Absorb,
    Theta,
    Chi,
    Give
  } phase_e;

  phase_e phase_q;
  logic [7:0] index_q;  // a byte; in Wipe, a word
  logic [4:0] round_q;
  logic [3:0] line_q;   // a column in Theta and a row in Chi; bit 0 picks the odd bits
  logic [2:0] tick_q;   // the cycle within a byte or a line

  assign ready_o = phase_q == Absorb && tick_q == 3'd0;
  assign valid_o = phase_q == Give && tick_q == 3'd3;
  assign last_o  = index_q == (phase_q == Give ? 8'(DigestBytes - 1) : 8'(RateBytes - 1));

  always_ff @(posedge clk_i) begin
    tick_q <= tick_q + 1'b1;
    case (phase_q)
      Wipe: begin
        tick_q  <= '0;
        index_q <= index_q + 1'b1;
        if (&index_q[6:0]) {phase_q, index_q} <= {Settle, 8'd0};
      end
      Settle: if (tick_q == 3'd1) {phase_q, tick_q} <= {Absorb, 3'd0};
      Absorb: begin
        if (ready_o && !valid_i) tick_q <= '0;
        if (ready_o && finish_i) phase_q <= Give;
        if (tick_q == 3'd2) {index_q, tick_q} <= {index_q + 1'b1, 3'd0};
        if (tick_q == 3'd2 && last_o) {phase_q, index_q} <= {Theta, 8'd0};
      end
      // The walk returns to its first column, and then waits for that one's sum.
      Theta: begin
        if (tick_q == 3'd4) {line_q, tick_q} <= {line_q + 1'b1, 3'd0};
        if (tick_q == 3'd1 && line_q == 4'd11) {phase_q, line_q, tick_q} <= {Chi, 7'd0};
      end
      Chi: begin
        if (tick_q == 3'd6) {line_q, tick_q} <= {line_q + 1'b1, 3'd0};
        if (tick_q == 3'd6 && line_q == 4'd9) begin
          {phase_q, round_q, line_q} <= {Theta, round_q + 1'b1, 4'd0};
          if (round_q == 5'(Rounds - 1)) {phase_q, round_q} <= {Settle, 5'd0};
        end
      end
      default: begin
        if (valid_o) tick_q <= tick_q;
        if (valid_o && ready_i) {index_q, tick_q} <= {index_q + 1'b1, 3'd0};
      end
    endcase
    if (clear_i) {phase_q, index_q, round_q, line_q, tick_q} <= {Wipe, 20'd0};
  end

  // ---- What each cycle of a round reads and writes. A word is {lane, odd}, and a column {x, odd}.

  logic [5:0] theta_word, chi_word, chi_target;
  logic [3:0] theta_column, chi_column;
  logic [4:0] rotation;

  gemel_keccak_walk u_walk (
    .line_i        (line_q),
    .tick_i        (tick_q),
    .theta_word_o  (theta_word),
    .theta_column_o(theta_column),
    .chi_word_o    (chi_word),
    .chi_column_o  (chi_column),
    .rotation_o    (rotation),
    .chi_target_o  (chi_target)
  );

  logic wiping, in_theta, in_chi, by_bytes;
  logic [5:0] byte_word, read_word;
  logic [6:0] target_q, write_address_q;
  logic has_target_q, write_q;

  assign wiping    = phase_q == Wipe;
  assign in_theta  = phase_q == Theta;
  assign in_chi    = phase_q == Chi;
  assign by_bytes  = phase_q == Absorb || phase_q == Give;
  assign byte_word = {index_q[7:3], by_bytes && tick_q[0]};
  assign read_word = in_theta ? theta_word : in_chi ? chi_word : byte_word;

  // Chi writes two cycles after it reads the third word of a window, and the others after one.
  always_ff @(posedge clk_i) begin
    has_target_q <= in_chi && tick_q >= 3'd2;
    target_q     <= {!round_q[0], chi_target};

    write_q <= has_target_q || wiping || (ready_o && valid_i) ||
               (phase_q == Absorb && tick_q == 3'd1);
    write_address_q <= has_target_q ? target_q : wiping ? index_q[6:0] : {1'b0, byte_word};
    if (clear_i) {has_target_q, write_q} <= '0;
  end

  logic [31:0] word, new_word;

  gemel_ram #(
    .WIDTH        (32),
    .ADDRESS_WIDTH(7)
  ) u_state (
    .clk_i,
    .write_i        (write_q),
    .write_address_i(write_address_q),
    .write_data_i   (new_word),
    .read_i         (1'b1),
    .read_address_i ({round_q[0], read_word}),
    .read_data_o    (word)
  );

  // ---- Theta. A column's sum is whole in tick 1 of the next line.

  logic [31:0] sum_q, previous_q, new_effect, effect;
  logic summed;

  assign summed = tick_q == 3'd1;

  // An even word's neighbours are the odd bits one place down.
  assign new_effect = sum_q ^ (line_q[0] ? {previous_q[30:0], previous_q[31]} : previous_q);

  always_ff @(posedge clk_i) begin
    if (!in_theta) {sum_q, previous_q} <= '0;
    else if (summed) {sum_q, previous_q} <= {word, sum_q};
    else sum_q <= sum_q ^ word;
  end

  gemel_ram #(
    .WIDTH        (32),
    .ADDRESS_WIDTH(4)
  ) u_effects (
    .clk_i,
    .write_i        (wiping || (in_theta && summed)),
    .write_address_i(wiping ? index_q[3:0] : theta_column),
    .write_data_i   (new_effect),
    .read_i         (wiping || in_chi),
    .read_address_i (chi_column),
    .read_data_o    (effect)
  );

  // ---- Rho, chi and iota

  logic [4:0] rotation_q;
  logic [2:0][31:0] window_q;
  logic [31:0] rotated, iota;
  logic [31:0] constants[64];  // by {round, odd}
  logic writes_lane_0;

  always_comb begin
    rotated = word ^ effect;
    for (int i = 0; i < 5; i++) begin
      if (rotation_q[i]) rotated = (rotated << 2 ** i) | (rotated >> (32 - 2 ** i));
    end
  end

  always_ff @(posedge clk_i) begin
    rotation_q <= rotation;
    window_q   <= wiping || by_bytes ? '0 : {rotated, window_q[2:1]};
  end

  for (genvar r = 0; r < 32; r++) begin : g_round
    localparam logic [63:0] Constant = gemel_keccak_pkg::round_constant(r);
    for (genvar z = 0; z < 64; z++) begin : g_bit
      assign constants[2*r+z%2][z/2] = Constant[z];
    end
  end

  assign writes_lane_0 = in_chi && line_q[3:1] == '0 && tick_q == 3'd4;
  assign iota          = writes_lane_0 ? constants[{round_q, line_q[0]}] : '0;

  // ---- Bytes. One is four bits of each of a lane's words, and passes through two nibbles.

  logic [1:0][3:0] nibbles, nibbles_q;
  logic [31:0] absorbed;

  for (genvar b = 0; b < 8; b++) begin : g_byte
    assign nibbles[b%2][b/2] = byte_i[b];
    assign byte_o[b] = nibbles_q[b%2][b/2];
  end

  always_ff @(posedge clk_i) begin
    if (!by_bytes) nibbles_q <= '0;
    else if (ready_o && valid_i) nibbles_q <= nibbles;
    else if (!ready_o && !valid_o) nibbles_q <= {word[4*index_q[2:0]+:4], nibbles_q[1]};
  end

  // The window is zero while bytes are absorbed, and so is all of this in a wipe.
  assign absorbed = phase_q == Absorb ? word ^ (32'(nibbles_q[0]) << 4 * index_q[2:0]) : '0;
  assign new_word = window_q[0] ^ (~window_q[1] & window_q[2]) ^ iota ^ absorbed;

endmodule
