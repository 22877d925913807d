// HIGHT's block function in either direction, with its key schedule. Blocks leave in the order in
// which they came, each with the tag that it came with.
//
//   PIPELINED  a block every  valid_o after  key_i and decrypt_i
//   0          C cycles       C + 4 cycles   must hold from a block's handshake until idle_o
//   1          cycle          34 cycles      count at each block's handshake only, unless HOLD_KEY
//
// C is 32 / ROUNDS_PER_CYCLE.
module gemel_hight_cipher #(
  parameter int PIPELINED        = 0,
  parameter int TAG_WIDTH        = 1,
  parameter int ROUNDS_PER_CYCLE = 1,  // 1, 2 or 4, when not pipelined
  parameter int HOLD_KEY         = 0,  // 1: the pipeline too needs its key held, and is far smaller
  parameter int SHARED_ROUND     = 0   // 1: one round unit serves both directions, more slowly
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
  if (HOLD_KEY != 0 && (HOLD_KEY != 1 || PIPELINED == 0)) begin : g_bad_hold_key
    $fatal(1, "HOLD_KEY must be 0 or 1, and 0 without PIPELINED");
  end

  if (ROUNDS_PER_CYCLE != 1 && (PIPELINED != 0 || (ROUNDS_PER_CYCLE != 2 && ROUNDS_PER_CYCLE != 4)))
  begin : g_bad_rounds_per_cycle
    $fatal(1, "ROUNDS_PER_CYCLE must be 1, 2 or 4, and 1 with PIPELINED");
  end else if (SHARED_ROUND != 0 && (SHARED_ROUND != 1 || ROUNDS_PER_CYCLE != 1))
  begin : g_bad_shared_round
    $fatal(1, "SHARED_ROUND must be 0 or 1, and 0 with several ROUNDS_PER_CYCLE");
  end else if (PIPELINED == 0) begin : g_iterative
    gemel_hight_iterative #(
      .TAG_WIDTH       (TAG_WIDTH),
      .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
      .SHARED_ROUND    (SHARED_ROUND)
    ) u_iterative (
      .clk_i, .clear_i, .idle_o,
      .valid_i, .ready_o, .key_i, .decrypt_i, .block_i, .tag_i,
      .valid_o, .ready_i, .block_o, .tag_o
    );
  end else if (PIPELINED == 1) begin : g_pipelined
    gemel_hight_pipeline #(
      .TAG_WIDTH(TAG_WIDTH),
      .HOLD_KEY (HOLD_KEY)
    ) u_pipeline (
      .clk_i, .clear_i, .idle_o,
      .valid_i, .ready_o, .key_i, .decrypt_i, .block_i, .tag_i,
      .valid_o, .ready_i, .block_o, .tag_o
    );
  end else begin : g_bad_pipelined
    $fatal(1, "PIPELINED must be 0 or 1");
  end

endmodule
