// HIGHT's block function with a byte-wide datapath: eight bytes in, and then eight bytes out.
//
// The block circulates in a ring of eight bytes. A byte is changed as it passes from the head to
// the tail, where its left neighbour then stands. Each byte that changes takes two cycles: one to
// prepare its subkey, and one to act.
//
// A round moves the ring by seven places. That is encryption's rotation of the bytes. Decryption
// rotates the other way, so each of its rounds starts a pair earlier than the one before.
module gemel_hight_serial (
  input  logic         clk_i,
  input  logic         clear_i,    // synchronous: zeroes the block, and takes the next two
  input  logic [127:0] key_i,
  input  logic         decrypt_i,

  input  logic         valid_i,
  output logic         ready_o,
  input  logic [7:0]   byte_i,

  output logic         valid_o,
  input  logic         ready_i,
  output logic [7:0]   byte_o,

  output logic         last_o      // with ready_o or valid_o: this is the block's eighth byte
);

  // ---- Control

  typedef enum logic [1:0] {
    Load,
    Rounds,
    Align,  // decryption's last round leaves byte 0 six places from the head
    Give
  } phase_e;

  phase_e phase_q;
  logic [7:0] count_q;  // in Rounds {round, pair, acts}; in Load and Give {byte, acts}
  logic cleared_q, decrypt_q, acts, advance, phase_ends;

  assign acts    = count_q[0];
  assign ready_o = phase_q == Load && acts;
  assign valid_o = phase_q == Give && acts;
  assign last_o  = &count_q[3:1];
  assign advance = ready_o ? valid_i : valid_o ? ready_i : !cleared_q;

  assign phase_ends = phase_q == Align ? count_q[2] && acts
                                       : last_o && acts && (phase_q != Rounds || &count_q[7:4]);

  always_ff @(posedge clk_i) begin
    cleared_q <= clear_i;
    if (clear_i) decrypt_q <= decrypt_i;

    if (clear_i || (advance && phase_ends)) count_q <= '0;
    else if (advance) count_q <= count_q + 1'b1;

    if (clear_i) phase_q <= Load;
    else if (advance && phase_ends) phase_q <= phase_e'(phase_q + 1'b1);
  end

  // ---- The key. Its halves take turns, for a whitening or for two rounds; encryption starts with
  // the upper one. To swap them costs only the LUT beside each flip-flop, and halves a multiplexer.

  logic [127:0] key_q;
  logic swaps;

  assign swaps = cleared_q ? !decrypt_q : advance && &count_q[3:0];

  always_ff @(posedge clk_i) begin
    if (clear_i) key_q <= key_i;
    else if (swaps) key_q <= {key_q[63:0], key_q[127:64]};
  end

  // ---- Subkeys. Whitening is a round whose F functions and constants are zero.

  logic in_rounds, passes;
  logic [4:0] round;
  logic [1:0] pair;  // of bytes, of which the round changes the second
  logic [2:0] key_byte;

  assign in_rounds = phase_q == Rounds;
  assign passes    = !in_rounds && (phase_q == Align || count_q[1]);
  assign round     = decrypt_q ? ~count_q[7:3] : count_q[7:3];
  assign pair      = !in_rounds ? count_q[3:2] : count_q[2:1] - (decrypt_q ? count_q[4:3] : 2'd0);
  assign key_byte  = in_rounds ? 3'(gemel_hight_pkg::first_key_byte(round)) + 3'(pair)
                               : {decrypt_q == (phase_q == Give), pair};

  // The constants are windows on the output of an LFSR, and a round moves four places along it.
  localparam logic [31:0] FirstDeltas = gemel_hight_pkg::deltas(0);
  localparam logic [31:0] LastDeltas = gemel_hight_pkg::deltas(31);

  logic [6:0] lfsr_q;
  logic [3:0] ahead, behind;
  logic [7:0] delta, subkey_q;

  assign ahead  = lfsr_q[6:3] ^ lfsr_q[3:0];
  assign behind = lfsr_q[6:3] ^ {lfsr_q[2:0], lfsr_q[6] ^ lfsr_q[2]};
  assign delta  = in_rounds ? {1'b0, 7'({ahead, lfsr_q} >> pair)} : '0;

  always_ff @(posedge clk_i) begin
    if (!in_rounds) lfsr_q <= decrypt_q ? LastDeltas[6:0] : FirstDeltas[6:0];
    else if (&count_q[2:0]) lfsr_q <= decrypt_q ? {lfsr_q[2:0], behind} : {ahead, lfsr_q[6:4]};
  end

  // It is zero for a byte that only passes.
  always_ff @(posedge clk_i) begin
    if (clear_i || passes || (advance && acts)) subkey_q <= '0;
    else if (!acts) subkey_q <= key_q[8*key_byte+:8] + delta;
  end

  // ---- The ring

  logic [63:0] ring_q;
  logic [7:0] head, left, f0, f1;
  logic adds_q, moves;

  assign head = phase_q == Load ? byte_i : ring_q[7:0];
  assign left = in_rounds && acts ? ring_q[63:56] : '0;
  assign f0   = {left[6:0], left[7]} ^ {left[5:0], left[7:6]} ^ {left[0], left[7:1]};
  assign f1   = {left[4:0], left[7:5]} ^ {left[3:0], left[7:4]} ^ {left[1:0], left[7:2]};

  assign byte_o = adds_q ? gemel_hight_pkg::add_or_subtract(head, f1 ^ subkey_q, decrypt_q)
                         : head ^ (f0 + subkey_q);

  // The ring rests in each round's first cycle, but for the first round's.
  assign moves = in_rounds ? count_q[2:0] != '0 || count_q[7:3] == '0
                           : phase_q == Align ? decrypt_q : advance && acts;

  always_ff @(posedge clk_i) begin
    adds_q <= !clear_i && !pair[0];
    if (clear_i) ring_q <= '0;
    else if (moves) ring_q <= {byte_o, ring_q[63:8]};
  end

endmodule
