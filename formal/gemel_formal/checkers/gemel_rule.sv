`include "checks.svh"

// A checker's rule, in a proof whose first cycle is a reset.
module gemel_rule #(
  parameter int ROLE,
  parameter     MESSAGE,
  parameter int ON_DATA = 0
) (
  input logic aclk, aresetn, holds_i
);

  logic started = 1'b0;
  always_ff @(posedge aclk) started <= 1'b1;

  if (ROLE == gemel_checker_pkg::Assume) begin : g_assumed
    always_comb if (started) assume (holds_i);
  end else if (ROLE == gemel_checker_pkg::Assert && ON_DATA != 0) begin : g_lemma
    `LEMMA(holds, holds_i)
  end else if (ROLE == gemel_checker_pkg::Assert) begin : g_check
    `CHECK(holds, holds_i)
  end else if (ROLE != gemel_checker_pkg::Ignore) begin : g_bad_role
    $fatal(1, "ROLE must be Assert, Assume or Ignore");
  end

endmodule
