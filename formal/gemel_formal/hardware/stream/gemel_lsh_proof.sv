`include "checks.svh"

// gemel_lsh gives its compression function the right initial value and exactly the padded blocks.
module gemel_lsh_proof #(
  parameter int DATA_WIDTH,
  parameter int WORD_WIDTH,
  parameter int MIX_UNITS,
  parameter int DOUBLE_BUFFER,
  parameter int SAVE_STATE,
  parameter int SPLIT_STEPS
) (
  input logic aclk
);

  localparam int W = WORD_WIDTH;

  `include "ports.svh"
  `include "initial_values.svh"  // Iv224 to Iv512, from the specification
  logic [9:0] cfg_output_bits_i, bits_q;
  logic cfg_restore_i, cfg_save_i, known;

  gemel_lsh #(DATA_WIDTH, WORD_WIDTH, MIX_UNITS, DOUBLE_BUFFER, SAVE_STATE, SPLIT_STEPS) dut (.*);

  assign known = cfg_output_bits_i inside {224, 256, 384, 512} && cfg_output_bits_i <= 8 * W;
  always_ff @(posedge aclk) begin
    if (cfg_valid_i && cfg_ready_o) bits_q <= known ? cfg_output_bits_i : 10'd224;
  end

  logic taken, first_q, restoring_q, is_block, sending_q, saving_q, wipe_due_q;
  logic ready, idle, primitive_clear, starts;
  logic [32*W-1:0] unit_q;
  logic [16*W-1:0] cv, iv;

  assign {ready, idle} = {`PRIMITIVE.ready_o, `PRIMITIVE.idle_o};
  assign primitive_clear = `PRIMITIVE.clear_i;
  assign starts = `PRIMITIVE.valid_i && ready;
  assign cv = `PRIMITIVE.cv_o;
  assign iv = bits_q == 224 ? Iv224 : bits_q == 256 ? Iv256 : bits_q == 384 ? Iv384 : Iv512;

  hash_monitor #(.DATA_WIDTH(DATA_WIDTH), .STATE_BITS(16 * W), .UNIT_BITS(32 * W), .KECCAK(0)) u_monitor (
    .cfg_illegal      (!known || (SAVE_STATE == 0 && (cfg_restore_i || cfg_save_i))),
    .cfg_restore      (SAVE_STATE != 0 && cfg_restore_i),
    .cfg_save         (SAVE_STATE != 0 && cfg_save_i),
    .cfg_extendable   (1'b0),
    .stop             (1'b0),
    .cfg_last_beat    (8'(32 * W / DATA_WIDTH - 1)),
    .cfg_suffix       (8'h80),
    .cfg_bits         (32'(cfg_output_bits_i)),
    .primitive_ready  (ready),
    .primitive_idle   (idle),
    .primitive_working(`PRIMITIVE.working),
    .room             (DOUBLE_BUFFER != 0 || (idle && !sending_q && !wipe_due_q)),
    .squeezed         (1'b0),
    .result           (saving_q ? cv : (16 * W)'(cv[0+:8*W] ^ cv[8*W+:8*W])),
    .final_q          (),
    .last_beat_q      (),
    .*
  );

  // What the primitive holds, before and after this cycle's strobes.
  logic [32*W-1:0] block_d, block_q;
  logic [16*W-1:0] loaded_d, loaded_q;

  assign {block_d, block_q}   = {`PRIMITIVE.u_contract.block_d, `PRIMITIVE.u_contract.block_q};
  assign {loaded_d, loaded_q} = {`PRIMITIVE.u_contract.chain_d, `PRIMITIVE.u_contract.chain_q};

  `CHECK(leans_on_the_right_contract, `PRIMITIVE.started && `PRIMITIVE.u_contract.W == W)
  `CHECK(compresses_each_block, starts == (taken && is_block))
  `CHECK(loads_only_at_first, first_q || `PRIMITIVE.cv_strb_i == '0)
  `CHECK(loads_while_idle, !(taken && first_q) || idle)
  `LEMMA(compresses_the_padded_block, !starts || block_d == unit_q)
  `LEMMA(starts_from_the_right_value, !(taken && first_q) || loaded_d == (restoring_q ? unit_q[16*W-1:0] : iv))

  `include "lsh_invariants.svh"

endmodule
