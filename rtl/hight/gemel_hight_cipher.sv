// HIGHT's block function in either direction, with its key schedule. Blocks leave in the order in
// which they came, each with the tag that it came with.
//
//   PIPELINED  a block every  valid_o after  key_i and decrypt_i
//   0          32 cycles      36 cycles      must hold from a block's handshake until idle_o
//   1          cycle          34 cycles      count at each block's handshake only
module gemel_hight_cipher #(
  parameter int PIPELINED = 0,
  parameter int TAG_WIDTH = 1
) (
  input  logic                 clk_i,
  input  logic                 clear_i,  // synchronous: zeroes all data, drops every block
  output logic                 idle_o,   // no block is inside

  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [127:0]         key_i,
  input  logic                 decrypt_i,
  input  logic [63:0]          block_i,
  input  logic [TAG_WIDTH-1:0] tag_i,

  output logic                 valid_o,  // holds, with block_o and tag_o, until ready_i
  input  logic                 ready_i,  // must not wait for valid_o: the pipeline moves with it
  output logic [63:0]          block_o,
  output logic [TAG_WIDTH-1:0] tag_o
);

  if (TAG_WIDTH < 1) begin : g_bad_tag_width
    $fatal(1, "TAG_WIDTH must be at least 1");
  end

  if (PIPELINED == 0) begin : g_iterative
    gemel_hight_iterative #(
      .TAG_WIDTH(TAG_WIDTH)
    ) u_iterative (
      .clk_i, .clear_i, .idle_o,
      .valid_i, .ready_o, .key_i, .decrypt_i, .block_i, .tag_i,
      .valid_o, .ready_i, .block_o, .tag_o
    );
  end else if (PIPELINED == 1) begin : g_pipelined
    gemel_hight_pipeline #(
      .TAG_WIDTH(TAG_WIDTH)
    ) u_pipeline (
      .clk_i, .clear_i, .idle_o,
      .valid_i, .ready_o, .key_i, .decrypt_i, .block_i, .tag_i,
      .valid_o, .ready_i, .block_o, .tag_o
    );
  end else begin : g_bad_pipelined
    $fatal(1, "PIPELINED must be 0 or 1");
  end

endmodule
