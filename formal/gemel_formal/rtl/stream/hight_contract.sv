`include "checks.svh"

// gemel_hight_cipher, reduced to what its own proof establishes: a queue that returns each tag.
// Signals that nothing drives are free in every cycle, so timing and results are anything.
// Only the newest tag is remembered. An older one is any that hight_proof lets go in before another.
module gemel_hight_cipher #(
  parameter int PIPELINED = 0,
  parameter int TAG_WIDTH = 1
) (
  input  logic                 clk_i, clear_i, valid_i, ready_i, decrypt_i,
  input  logic [127:0]         key_i,
  input  logic [63:0]          block_i,
  input  logic [TAG_WIDTH-1:0] tag_i,
  output logic                 idle_o, ready_o, valid_o,
  output logic [63:0]          block_o,
  output logic [TAG_WIDTH-1:0] tag_o
);

  logic has_newest_q, has_older_q, stalled_q;
  logic offers, accepts, has_more;
  logic [63:0] any_block, block_q;
  logic [TAG_WIDTH-1:0] any_tag, newest_q, tag_q;

  assign idle_o  = !has_newest_q;
  assign ready_o = PIPELINED != 0 ? ready_i : idle_o || accepts;
  assign valid_o = has_newest_q && (stalled_q || offers);
  assign block_o = stalled_q ? block_q : any_block;
  assign tag_o   = stalled_q ? tag_q : has_older_q ? any_tag : newest_q;

  always_ff @(posedge clk_i) begin
    {stalled_q, block_q, tag_q} <= {valid_o && !ready_i, block_o, tag_o};
    if (valid_o && ready_i) {has_newest_q, has_older_q} <= {has_older_q, has_older_q && has_more};
    if (valid_i && ready_o) begin
      {has_newest_q, newest_q} <= {1'b1, tag_i};
      has_older_q <= has_older_q || (has_newest_q && !(valid_o && ready_i));
    end
    if (clear_i) {has_newest_q, has_older_q, stalled_q} <= '0;
  end

  // What the cipher's own proof assumes of its caller.
  logic started = 1'b0;
  logic [128:0] settings_q;
  always_ff @(posedge clk_i) {started, settings_q} <= {started || clear_i, key_i, decrypt_i};
  `LEMMA(key_and_direction_are_held,
         PIPELINED != 0 || idle_o || clear_i || {key_i, decrypt_i} == settings_q)

endmodule
