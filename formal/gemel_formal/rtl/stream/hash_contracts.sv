// The hash primitives, reduced to what their own proofs establish. A request takes any time, and
// the state is anything: signals that nothing drives are free in every cycle.

module any_latency (
  input  logic clk_i, clear_i, start_i,
  output logic ready_o, idle_o
);
  logic finishing;

  always_ff @(posedge clk_i) begin
    if (clear_i || ready_o) {ready_o, idle_o} <= {2{clear_i || !start_i}};
    else ready_o <= finishing;
  end
endmodule

module gemel_keccak_permute #(
  parameter int STATE_WIDTH      = 1600,
  parameter int ROUNDS_PER_CYCLE = 1
) (
  input  logic                   clk_i, clear_i, valid_i, absorb_i, permute_i,
  input  logic [STATE_WIDTH-1:0] block_i,
  output logic                   ready_o, idle_o,
  output logic [STATE_WIDTH-1:0] state_o
);
  any_latency u_latency (.start_i(valid_i && permute_i), .*);
endmodule

module gemel_lsh_compress #(
  parameter  int WORD_WIDTH = 32,
  parameter  int MIX_UNITS  = 8,
  localparam int W          = WORD_WIDTH
) (
  input  logic            clk_i, clear_i, valid_i,
  input  logic [16*W-1:0] cv_i,
  input  logic [2*W-1:0]  cv_strb_i,
  input  logic [32*W-1:0] block_i,
  input  logic [4*W-1:0]  block_strb_i,
  output logic            ready_o, idle_o,
  output logic [16*W-1:0] cv_o
);
  any_latency u_latency (.start_i(valid_i), .*);
endmodule
