// A cipher with room for one block, whose result stays until the next request. The key and the
// result are each the XOR of two ports. The caller must hold the key and the direction meanwhile.
module hight_masked_contract (
  input  logic         clock, clear, valid, decrypt, random_valid,
  input  logic [127:0] key, key_mask,
  input  logic [63:0]  block,
  input  logic [9:0]   random,
  output logic         ready, idle, random_ready, random_spare,
  output logic [63:0]  result, result_mask,

  input  logic         any_ready, any_random_spare,
  input  logic [63:0]  any_result, any_result_mask, image,
  output logic         applies, working, must_hold, held_decrypt,
  output logic [127:0] held_key, held_key_mask,
  output logic [192:0] argument,
  output logic [1:0]   phase
);

  logic [63:0] state_q;

  masked_timing #(.CYCLES(544)) u_timing (.start(valid), .*);

  // Which words have bits to spare is the probing proof's concern.
  assign random_spare = any_random_spare;

  assign result_mask = any_result_mask;
  assign result      = idle ? state_q ^ result_mask : any_result;
  assign applies     = working && ready;
  assign argument    = {held_decrypt, held_key ^ held_key_mask, state_q};
  assign must_hold   = !idle;
  assign phase       = {held_decrypt, !idle};

  always_ff @(posedge clock) begin
    if (applies) {state_q, held_key, held_key_mask, held_decrypt} <= {image, 257'd0};
    if (valid && ready) {state_q, held_key, held_key_mask, held_decrypt} <= {block, key, key_mask, decrypt};
    if (clear) {state_q, held_key, held_key_mask, held_decrypt} <= '0;
  end

endmodule
