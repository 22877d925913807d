// AXI's rule for any channel: what is on offer stays, unchanged, until it is taken.
module gemel_offer_checker #(
  parameter int WIDTH = 1,
  parameter int ROLE  = gemel_checker_pkg::Assert
) (
  input logic             aclk,
  input logic             aresetn,
  input logic             valid_i,
  input logic             ready_i,
  input logic [WIDTH-1:0] payload_i
);

  logic stalled_q;
  logic [WIDTH-1:0] payload_q;

  always_ff @(posedge aclk) begin
    stalled_q <= aresetn && valid_i && !ready_i;
    payload_q <= payload_i;
  end

  gemel_rule #(ROLE, "valid fell before the handshake") stays (
    .holds_i(!(aresetn && stalled_q) || valid_i), .*
  );
  gemel_rule #(ROLE, "the payload changed before the handshake", 1) is_unchanged (
    .holds_i(!(aresetn && stalled_q && valid_i) || payload_i === payload_q), .*
  );

endmodule
