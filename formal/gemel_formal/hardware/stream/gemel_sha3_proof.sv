`include "checks.svh"

// gemel_sha3 asks its permutation for exactly the sponge of FIPS 202.
module gemel_sha3_proof #(
  parameter int DATA_WIDTH,
  parameter int MODES,
  parameter int ROUNDS_PER_CYCLE,
  parameter int SAVE_STATE,
  parameter int SQUEEZE_BUFFER,
  parameter int EARLY_STOP
) (
  input logic aclk
);

  `include "ports.svh"
  logic [3:0] cfg_mode_i, asked, mode;
  logic [31:0] cfg_output_bits_i, cfg_bits;
  logic cfg_restore_i, cfg_save_i, known;
  logic [7:0] rate_bytes, cfg_suffix;

  gemel_sha3 #(DATA_WIDTH, MODES, ROUNDS_PER_CYCLE, SAVE_STATE, SQUEEZE_BUFFER, EARLY_STOP) dut (.*);

  // An unknown mode ends in an error. On the way there, the core treats it as its first mode.
  assign asked = EARLY_STOP != 0 ? cfg_mode_i % 8 : cfg_mode_i;
  assign known = 1'(MODES >> asked);
  assign mode  = known ? asked : 4'($clog2(MODES & -MODES));

  always_comb begin
    case (mode)
      4'd0:    {rate_bytes, cfg_suffix, cfg_bits} = {8'd144, 8'h06, 32'd224};
      4'd1:    {rate_bytes, cfg_suffix, cfg_bits} = {8'd136, 8'h06, 32'd256};
      4'd2:    {rate_bytes, cfg_suffix, cfg_bits} = {8'd104, 8'h06, 32'd384};
      4'd3:    {rate_bytes, cfg_suffix, cfg_bits} = {8'd72, 8'h06, 32'd512};
      4'd4:    {rate_bytes, cfg_suffix, cfg_bits} = {8'd168, 8'h1f, cfg_output_bits_i};
      4'd5:    {rate_bytes, cfg_suffix, cfg_bits} = {8'd136, 8'h1f, cfg_output_bits_i};
      default: {rate_bytes, cfg_suffix, cfg_bits} = {8'd136, 8'h01, 32'd256};
    endcase
  end

  logic taken, restoring_q, final_q, is_block, request, absorbs, permutes;
  logic sending_q, wipe_due_q, result_valid, squeezed;
  logic [7:0] last_beat_q;
  logic [1599:0] unit_q, closing_bit, result;

  assign request  = `PRIMITIVE.valid_i && `PRIMITIVE.ready_o;
  assign absorbs  = request && `PRIMITIVE.absorb_i;
  assign permutes = request && `PRIMITIVE.permute_i;

  hash_monitor #(.DATA_WIDTH(DATA_WIDTH)) u_monitor (
    .cfg_illegal      (!known || (SAVE_STATE == 0 && (cfg_restore_i || cfg_save_i))),
    .cfg_restore      (SAVE_STATE != 0 && cfg_restore_i),
    .cfg_save         (SAVE_STATE != 0 && cfg_save_i),
    .cfg_extendable   (mode == 4'd4 || mode == 4'd5),
    .stop             (EARLY_STOP != 0 && cfg_mode_i[3]),
    .cfg_last_beat    (8'(rate_bytes / (DATA_WIDTH / 8) - 1)),
    .primitive_ready  (`PRIMITIVE.ready_o),
    .primitive_idle   (result_valid),
    .primitive_working(`PRIMITIVE.working || permutes),
    .room             (1'b1),
    .primitive_clear  (`PRIMITIVE.clear_i),
    .first_q          (),
    .saving_q         (),
    .*
  );

  if (SQUEEZE_BUFFER == 0) begin : g_direct
    assign result_valid = `PRIMITIVE.idle_o;
    assign result       = `PRIMITIVE.state_o;
    assign squeezed     = permutes && !taken;
  end else begin : g_buffered
    // Each block that is owed costs one permutation, and is the state from just before it.
    // Here `squeezed` is a witness.
    logic owed_q, fetched_q, owed, fetches;
    assign owed     = owed_q || squeezed;
    assign fetches  = permutes && !taken;

    always_ff @(posedge aclk) begin
      owed_q       <= (taken && final_q) || (owed && !fetches);
      fetched_q    <= fetches;
      result_valid <= fetched_q || (result_valid && !squeezed);
      if (fetched_q) result <= `PRIMITIVE.u_contract.state_q;
      if (clear || wipe_due_q) {owed_q, fetched_q, result_valid, result} <= '0;
    end

    `CHECK(fetches_when_it_can, fetches == (owed && `PRIMITIVE.ready_o))
    `CHECK(one_block_at_a_time, owed_q + fetched_q + result_valid <= 1 && (!squeezed || result_valid))
  end

  always_comb begin
    closing_bit = '0;
    for (int i = 0; i < 1600 / DATA_WIDTH; i++) begin
      closing_bit[(i+1)*DATA_WIDTH-1] = final_q && last_beat_q == 8'(i);
    end
  end

  `CHECK(leans_on_the_right_contract, `PRIMITIVE.started && `PRIMITIVE.u_contract.WIDTH == 1600 &&
                                      `PRIMITIVE.u_contract.ROUNDS == 24)
  // The state is zero before a message, so absorbing a restored state loads it.
  `CHECK(absorbs_each_unit, absorbs == (taken && (is_block || restoring_q)))
  `CHECK(permutes_each_block, !taken || permutes == is_block)
  `LEMMA(absorbs_the_padded_block, `PRIMITIVE.block_i == (unit_q | closing_bit))

  if (EARLY_STOP != 0) begin : g_stop
    `REACH(answer_is_stopped, u_monitor.sent && u_monitor.stopped)
  end

  `include "sha3_invariants.svh"

endmodule
