// gemel_hight_cipher with 32 round units: a block every cycle. See there for the ports.
//
// Stage r holds the input of round r and its subkeys, and the whole pipeline moves when ready_i is
// high. The key and the direction travel with each block, so they can change with no gap. With
// HOLD_KEY every stage reads them at the port instead, and the subkeys stand still.
module gemel_hight_pipeline #(
  parameter int TAG_WIDTH = 1,
  parameter int HOLD_KEY  = 0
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

  localparam int Rounds = 32;

  // Entry s is what enters stage s. Stage 32 holds the input of the final whitening.
  logic [127:0] key[Rounds+2];
  logic decrypt[Rounds+2];
  logic [63:0] state[Rounds+2];
  logic [TAG_WIDTH-1:0] tag[Rounds+2];

  assign key[0]     = key_i;
  assign decrypt[0] = decrypt_i;
  assign state[0]   = gemel_hight_pkg::whiten(block_i, key_i, decrypt_i, 1'b0);
  assign tag[0]     = tag_i;

  for (genvar s = 0; s <= Rounds; s++) begin : g_stage
    logic [127:0] key_q;
    logic decrypt_q;
    logic [63:0] state_q;
    logic [TAG_WIDTH-1:0] tag_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        {key_q, decrypt_q, state_q, tag_q} <= '0;
      end else if (ready_i) begin
        {key_q, decrypt_q, state_q, tag_q} <= {key[s], decrypt[s], state[s], tag[s]};
      end
    end

    assign key[s+1]     = HOLD_KEY != 0 ? key_i : key_q;
    assign decrypt[s+1] = HOLD_KEY != 0 ? decrypt_i : decrypt_q;
    assign tag[s+1]     = tag_q;

    if (s < Rounds) begin : g_round
      localparam logic [3:0] EncryptByte = gemel_hight_pkg::first_key_byte(5'(s));
      localparam logic [3:0] DecryptByte = gemel_hight_pkg::first_key_byte(5'(Rounds - 1 - s));
      localparam logic [31:0] EncryptDeltas = gemel_hight_pkg::deltas(s);
      localparam logic [31:0] DecryptDeltas = gemel_hight_pkg::deltas(Rounds - 1 - s);

      logic [31:0] key_bytes, deltas, subkeys, subkeys_q;
      logic [63:0] mixed, rotated;

      assign key_bytes = decrypt[s] ? gemel_hight_pkg::key_bytes(key[s], DecryptByte)
                                    : gemel_hight_pkg::key_bytes(key[s], EncryptByte);
      assign deltas = decrypt[s] ? DecryptDeltas : EncryptDeltas;

      if (HOLD_KEY != 0 && s > 0) begin : g_two_cycles
        // No block gets here in the cycle after a new key, so each half of a sum may take a cycle.
        // With a constant, that is less logic than a carry chain.
        for (genvar b = 0; b < 4; b++) begin : g_byte
          logic [3:0] key_high, key_low, delta_high, delta_low;
          logic carry_q;

          assign {key_high, key_low}     = key_bytes[8*b+:8];
          assign {delta_high, delta_low} = deltas[8*b+:8];
          always_ff @(posedge clk_i) carry_q <= !clear_i && key_low > ~delta_low;
          assign subkeys[8*b+:8] = {key_high + delta_high + 4'(carry_q), key_low + delta_low};
        end
      end else begin : g_one_cycle
        assign subkeys = gemel_hight_pkg::add_bytes(key_bytes, deltas);
      end

      always_ff @(posedge clk_i) begin
        if (clear_i) subkeys_q <= '0;
        else if (ready_i || HOLD_KEY != 0) subkeys_q <= subkeys;
      end

      gemel_hight_round u_round (
        .state_i  (state_q),
        .subkeys_i(subkeys_q),
        .decrypt_i(decrypt[s+1]),
        .mixed_o  (mixed),
        .state_o  (rotated)
      );

      assign state[s+1] = s == Rounds - 1 ? mixed : rotated;
    end else begin : g_whiten
      assign state[s+1] = gemel_hight_pkg::whiten(state_q, key[s+1], decrypt[s+1], 1'b1);
    end
  end

  logic [Rounds+1:0] valid_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      valid_q <= '0;
      idle_o  <= 1'b1;
      block_o <= '0;
      tag_o   <= '0;
    end else if (ready_i) begin
      valid_q <= {valid_q[Rounds:0], valid_i};
      idle_o  <= {valid_q[Rounds:0], valid_i} == '0;
      block_o <= state[Rounds+1];
      tag_o   <= tag[Rounds+1];
    end
  end

  assign ready_o = ready_i;
  assign valid_o = valid_q[Rounds+1];

endmodule
