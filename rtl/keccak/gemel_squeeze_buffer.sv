// Holds a block of a sponge's output, so that the next permutation runs while this block is sent.
//
// A block is fetched by asking for the permutation that follows it: in that permutation's first
// cycle the state is still the block. The last one is never used, and the sponge's wipe ends it.
module gemel_squeeze_buffer #(
  parameter int BLOCK_BITS = 1344
) (
  input  logic                  clk_i,
  input  logic                  clear_i,    // synchronous: empties and zeroes the buffer
  input  logic                  wanted_i,   // the message is absorbed, and its output is not all sent

  output logic                  permute_o,  // a request to gemel_keccak_permute
  input  logic                  permute_ready_i,
  input  logic [BLOCK_BITS-1:0] state_i,

  output logic                  valid_o,
  input  logic                  next_i,     // one cycle: the block is used up
  output logic [BLOCK_BITS-1:0] block_o
);

  logic copy_q, full_q;

  assign permute_o = wanted_i && !copy_q && (!full_q || next_i);
  assign valid_o   = full_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      copy_q  <= 1'b0;
      full_q  <= 1'b0;
      block_o <= '0;
    end else begin
      copy_q <= permute_o && permute_ready_i;
      full_q <= copy_q || (full_q && !next_i);
      if (copy_q) block_o <= state_i;
    end
  end

endmodule
