`include "checks.svh"

// Bytes leave once each, in the order in which they entered. The solver picks one to follow.
module byte_order_monitor #(
  parameter int IN_LANES, OUT_LANES
) (
  input  logic                      aclk, started, forgets,
  input  logic                      enters, shows, leaves,
  input  logic [IN_LANES-1:0][7:0]  in_data,
  input  logic [IN_LANES-1:0]       in_keep,
  input  logic [OUT_LANES-1:0][7:0] out_data,
  input  logic [OUT_LANES-1:0]      out_keep,
  output logic [11:0]               count_q
);

  function automatic logic [4:0] kept_below(logic [15:0] keep, int lane);
    logic [4:0] count = '0;
    for (int l = 0; l < 16; l++) count += 5'(keep[l] && l < lane);
    return count;
  endfunction

  logic picks, follows_q;  // picks and picked_lane are free
  logic [$clog2(IN_LANES)-1:0] picked_lane;
  logic [7:0] byte_q;
  logic [11:0] ahead_q, entering, leaving;

  assign entering = enters ? 12'(kept_below(16'(in_keep), IN_LANES)) : '0;
  assign leaving  = leaves ? 12'(kept_below(16'(out_keep), OUT_LANES)) : '0;

  always_ff @(posedge aclk) begin
    count_q <= count_q + entering - leaving;
    if (follows_q) begin
      {follows_q, ahead_q} <= {ahead_q >= leaving, ahead_q - leaving};
    end else begin
      follows_q <= enters && picks && in_keep[picked_lane];
      ahead_q   <= count_q - leaving + 12'(kept_below(16'(in_keep), int'(picked_lane)));
      byte_q    <= in_data[picked_lane];
    end
    if (forgets) {count_q, follows_q} <= '0;
  end

  `CHECK(invents_nothing, !shows || 12'(kept_below(16'(out_keep), OUT_LANES)) <= count_q)
  `CHECK(follows_a_held_byte, !follows_q || ahead_q < count_q)

  for (genvar l = 0; l < OUT_LANES; l++) begin : g_lane
    `CHECK(keeps_the_order, !(shows && follows_q && out_keep[l] && ahead_q == 12'(kept_below(16'(out_keep), l))) ||
                            out_data[l] == byte_q)
    `CHECK(shows_nothing_else, out_keep[l] || out_data[l] == '0)
  end

endmodule
