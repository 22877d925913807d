// A state, zero after a clear. A request may XOR a block into it, and may then permute it.
// The state shows while the primitive is idle, and in the first cycle of a permutation.
module keccak_contract #(
  parameter int WIDTH  = 1600,
  parameter int ROUNDS = 24,  // of the permutation that `image` stands for
  parameter int CYCLES = 24
) (
  input  logic             clock, clear, valid, absorb, permute,
  input  logic [WIDTH-1:0] block,
  output logic             ready, idle,
  output logic [WIDTH-1:0] result,

  input  logic             any_ready,
  input  logic [WIDTH-1:0] any_result, image,
  output logic             applies, working, phase,
  output logic [WIDTH-1:0] argument
);

  logic [WIDTH-1:0] state_q;
  logic just_ready_q;

  hash_timing #(.CYCLES(CYCLES)) u_timing (.start(valid && permute), .*);

  assign result   = idle || just_ready_q ? state_q : any_result;
  assign applies  = working && ready;
  assign argument = state_q;
  assign phase    = working;

  always_ff @(posedge clock) begin
    just_ready_q <= clear || ready;
    if (clear) state_q <= '0;
    else if (ready) state_q <= (applies ? image : state_q) ^ (valid && absorb ? block : '0);
  end

endmodule
