// keccak_contract, for a block and a result that are each the XOR of two ports. Every request
// permutes.
module keccak_masked_contract #(
  parameter int WIDTH  = 1600,
  parameter int ROUNDS = 24
) (
  input  logic               clock, clear, valid, absorb, random_valid,
  input  logic [WIDTH-1:0]   block, block_mask,
  input  logic [WIDTH/2+4:0] random,
  output logic               ready, idle, random_ready,
  output logic [WIDTH-1:0]   result, result_mask,

  input  logic               any_ready,
  input  logic [WIDTH-1:0]   any_result, any_result_mask, image,
  output logic               applies, working, phase,
  output logic [WIDTH-1:0]   argument
);

  logic [WIDTH-1:0] state_q, absorbed;

  masked_timing #(.CYCLES(3 * ROUNDS)) u_timing (.start(valid), .*);

  assign result_mask = any_result_mask;
  assign result      = idle ? state_q ^ result_mask : any_result;
  assign absorbed    = valid && absorb ? block ^ block_mask : '0;
  assign applies     = working && ready;
  assign argument    = state_q;
  assign phase       = !idle;

  always_ff @(posedge clock) begin
    if (clear) state_q <= '0;
    else if (ready) state_q <= (applies ? image : state_q) ^ absorbed;
  end

endmodule
