// HIGHT's block function in either direction, with its key, key schedule and state in two shares.
//
// A block takes 34 passes: a whitening, 32 rounds, and a whitening. A pass turns every byte of the
// state once round, a bit at a time, so that F0 and F1 are fixed taps. Four serial adders make the
// subkeys as the other four need them. A bit takes two cycles in which random_valid_i is high, so
// a block takes 544 of those.
module gemel_hight_masked_cipher (
  input  logic         clk_i,
  input  logic         clear_i,     // synchronous: zeroes all data, drops any block

  input  logic         valid_i,
  output logic         ready_o,     // also in a block's last cycle, but a request then loses it
  input  logic [127:0] key_i,       // these three must hold from the request until idle_o
  input  logic [127:0] key_mask_i,
  input  logic         decrypt_i,
  input  logic [63:0]  block_i,

  input  logic         random_valid_i,
  output logic         random_ready_o,
  input  logic [9:0]   random_i,    // a bit for each adder, then two that all of them share
  output logic         spare_o,     // this edge consumes a word, and leaves its bits 7:0 unused

  output logic         idle_o,      // block_o ^ block_mask_o is the last block's result
  output logic [63:0]  block_o,
  output logic [63:0]  block_mask_o
);

  // ---- Control

  logic busy_q, carrying_q, whitening_q, at_end_q;
  logic [2:0] bit_q;
  logic [4:0] count_q;  // of the rounds that are done
  logic start, take, carry, ends_pass, rotates;

  assign take           = busy_q && random_valid_i && !carrying_q;
  assign carry          = busy_q && random_valid_i && carrying_q;
  assign ends_pass      = carry && bit_q == 3'd7;
  assign rotates        = ends_pass && !whitening_q && count_q != 5'd31;
  assign ready_o        = !busy_q || (ends_pass && at_end_q);
  assign start          = valid_i && ready_o;
  assign random_ready_o = busy_q;
  assign spare_o        = take;
  assign idle_o         = !busy_q;

  always_ff @(posedge clk_i) begin
    if (clear_i || ready_o) begin
      busy_q      <= !clear_i && valid_i;
      carrying_q  <= 1'b0;
      whitening_q <= 1'b1;
      at_end_q    <= 1'b0;
      bit_q       <= '0;
      count_q     <= '0;
    end else begin
      if (random_valid_i) carrying_q <= !carrying_q;
      if (carry) bit_q <= bit_q + 1'b1;
      if (ends_pass) begin
        whitening_q <= count_q == 5'd31;
        at_end_q    <= count_q == 5'd31;
        count_q     <= count_q + 5'(!whitening_q);
      end
    end
  end

  // ---- The pass's four key bytes and their constants. A whitening has none to add.

  logic [4:0] round;
  logic [3:0] first_byte;
  logic [31:0] delta_table[32];
  logic [31:0] deltas;

  for (genvar r = 0; r < 32; r++) begin : g_deltas
    localparam logic [31:0] Deltas = gemel_hight_pkg::deltas(r);
    assign delta_table[r] = Deltas;
  end

  assign round = decrypt_i ? ~count_q : count_q;
  assign deltas = whitening_q ? '0 : delta_table[round];
  // Encryption starts with key bytes 12-15 and ends with bytes 0-3; decryption undoes them.
  assign first_byte = !whitening_q ? gemel_hight_pkg::first_key_byte(round)
                                   : decrypt_i == at_end_q ? 4'd12 : 4'd0;

  // ---- Each share's linear logic. A quarter of the state is an even byte and the next one.

  logic [3:0][1:0] key_bit, subkey, left, right, sum;  // by quarter, then by share
  logic [1:0][63:0] state;

  for (genvar s = 0; s < 2; s++) begin : g_share
    logic [127:0] key;
    logic [15:0] key_column;  // the current bit of every byte
    logic [7:0] key_half;
    (* dont_touch = "true", preserve *) logic [63:0] state_q;
    logic [63:0] turned;

    assign key = s == 0 ? key_i : key_mask_i;
    for (genvar i = 0; i < 16; i++) begin : g_key_byte
      assign key_column[i] = 1'(key[8*i+:8] >> bit_q);
    end
    assign key_half = first_byte[3] ? key_column[15:8] : key_column[7:0];

    for (genvar q = 0; q < 4; q++) begin : g_quarter
      logic [7:0] even, odd;
      logic target, changed;

      assign {odd, even} = state_q[16*q+:16];
      assign target = whitening_q ? even[0] : odd[0];
      assign key_bit[q][s] = key_half[first_byte[2:0]+3'(q)];

      if (q % 2 == 0) begin : g_add
        // target + (F1 ^ subkey). To subtract, a - b = ~(~a + b), with each NOT in share 0.
        logic invert;
        assign invert      = s == 0 && decrypt_i;
        assign left[q][s]  = target ^ invert;
        assign right[q][s] = (!whitening_q && (even[5] ^ even[4] ^ even[2])) ^ subkey[q][s];
        assign changed     = sum[q][s] ^ invert;
      end else begin : g_xor
        // target ^ (F0 + subkey)
        assign left[q][s]  = !whitening_q && (even[7] ^ even[6] ^ even[1]);
        assign right[q][s] = subkey[q][s];
        assign changed     = target ^ sum[q][s];
      end

      assign turned[16*q+:16] = whitening_q ? {odd[0], odd[7:1], changed, even[7:1]}
                                            : {changed, odd[7:1], even[0], even[7:1]};
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) state_q <= '0;
      else if (start) state_q <= s == 0 ? block_i : '0;
      else if (take) state_q <= turned;
      else if (rotates && decrypt_i) state_q <= {state_q[7:0], state_q[63:8]};
      else if (rotates) state_q <= {state_q[55:0], state_q[63:56]};
    end

    assign state[s] = state_q;
  end

  assign {block_mask_o, block_o} = state;

  // ---- The adders

  for (genvar q = 0; q < 4; q++) begin : g_adders
    gemel_masked_adder u_subkey (
      .clk_i,
      .clear_i (clear_i || ends_pass),
      .take_i  (take),
      .carry_i (carry),
      .random_i({random_i[q], random_i[9:8]}),
      .a_i     (key_bit[q]),
      .b_i     ({1'b0, 1'(deltas[8*q+:8] >> bit_q)}),
      .sum_o   (subkey[q])
    );

    gemel_masked_adder u_round (
      .clk_i,
      .clear_i (clear_i || ends_pass),
      .take_i  (take),
      .carry_i (carry),
      .random_i({random_i[4+q], random_i[9:8]}),
      .a_i     (left[q]),
      .b_i     (right[q]),
      .sum_o   (sum[q])
    );
  end

endmodule
