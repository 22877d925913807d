`include "checks.svh"

// What the watched lane can count on from gemel_lsh_turn_arbiter: while it waits, at most three
// others are served, and what they share never lies unused for more than six cycles.
module turn_monitor (
  input logic       aclk, started, clear, wiping,
  input logic [1:0] until_my_turn,
  input logic       has_work,     // the lane may ask from the cycle after this rises,
  input logic       ring_agrees,  // in a turn in which this is high
  input logic       ring_rests,   // it will be high in every turn to come
  input logic       request, free, grant,
  input logic [2:0] skip
);

  logic my_turn, had_work_q, asks, waiting_q;
  logic [1:0] skips, ahead;  // the lanes that the arbiter comes to first
  logic [2:0] overtaken_q, unused_q;

  assign my_turn = until_my_turn == '0;
  assign asks    = has_work && had_work_q && ring_agrees;
  assign skips   = 2'($countones(skip));
  assign ahead   = until_my_turn - skips;

  always_ff @(posedge aclk) begin
    had_work_q  <= has_work;
    waiting_q   <= !clear && (my_turn ? asks && !grant : waiting_q);
    overtaken_q <= waiting_q ? overtaken_q + 3'(grant) : '0;
    unused_q    <= waiting_q && free && !grant ? unused_q + 1'b1 : '0;
  end

  `CHECK(asks_when_it_can, wiping || !my_turn || request == asks)
  `CHECK(keeps_asking, !waiting_q || (has_work && had_work_q && ring_rests))
  `CHECK(skips_in_a_run, wiping || skip inside {3'b000, 3'b001, 3'b011, 3'b111})
  `CHECK(is_overtaken_thrice_at_most, !waiting_q || 4'(overtaken_q) + ahead <= 3)
  `CHECK(wastes_little_time, !waiting_q || 4'(unused_q) + skips + ahead <= 6)

endmodule
