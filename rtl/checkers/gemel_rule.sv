// One rule, checked on every edge after the first reset. The proofs put a module of their own in
// this one's place, and use the other checkers as they stand.
module gemel_rule #(
  parameter int ROLE    = gemel_checker_pkg::Assert,
  parameter     MESSAGE = "",
  /* verilator lint_off UNUSEDPARAM */
  parameter int ON_DATA = 0  // 1 has a proof leave it until the rules of control are proved
  /* verilator lint_on UNUSEDPARAM */
) (
  input logic aclk,
  input logic aresetn,
  input logic holds_i
);

  logic started_q;

  initial started_q = 1'b0;

  always @(posedge aclk) begin
    if (!aresetn) started_q <= 1'b1;
    if (started_q && ROLE != gemel_checker_pkg::Ignore) assert (holds_i) else $error("%s", MESSAGE);
  end

endmodule
