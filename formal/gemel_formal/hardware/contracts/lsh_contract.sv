// A chaining value and a block, both zero after a clear and written through byte strobes. A request
// compresses the block into the chaining value, and leaves the block zero.
module lsh_contract #(
  parameter int W      = 32,
  parameter int CYCLES = 26,
  parameter bit ADDS   = 0  // see chain_q
) (
  input  logic            clock, clear, valid,
  input  logic [16*W-1:0] chain,
  input  logic [2*W-1:0]  chain_strobes,  // count while idle
  input  logic [32*W-1:0] block,
  input  logic [4*W-1:0]  block_strobes,  // count while ready
  output logic            ready, idle,
  output logic [16*W-1:0] result,

  input  logic            any_ready,
  input  logic [16*W-1:0] any_result, image,
  output logic            applies, working, phase,
  output logic [48*W-1:0] argument
);

  // With ADDS, chain_q holds the block's first half XORed in during a request. No port shows that:
  // it only matches the primitive's own register, bit for bit, as its proof needs.
  logic [16*W-1:0] chain_d, chain_q;
  logic [32*W-1:0] block_d, block_q, requested_q;

  hash_timing #(.CYCLES(CYCLES)) u_timing (.start(valid), .*);

  for (genvar b = 0; b < 4 * W; b++) begin : g_byte
    assign block_d[8*b+:8] = block_strobes[b] ? block[8*b+:8] : block_q[8*b+:8];
    if (b < 2 * W) begin : g_chain
      assign chain_d[8*b+:8] = chain_strobes[b] ? chain[8*b+:8] : chain_q[8*b+:8];
    end
  end

  assign result   = idle ? chain_q : any_result;
  assign applies  = working && ready;
  assign argument = {requested_q, chain_q ^ (ADDS ? requested_q[0+:16*W] : '0)};
  assign phase    = working;

  always_ff @(posedge clock) begin
    if (clear) begin
      {chain_q, block_q, requested_q} <= '0;
    end else if (ready) begin
      chain_q     <= (applies ? image : chain_d) ^ (ADDS && valid ? block_d[0+:16*W] : '0);
      block_q     <= valid ? '0 : block_d;
      requested_q <= valid ? block_d : '0;
    end
  end

endmodule
