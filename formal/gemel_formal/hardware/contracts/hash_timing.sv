// When a hash's primitive is ready: always while idle, and otherwise in a request's last cycle,
// which is at the latest its cycle number CYCLES. The next request may start on that edge.
module hash_timing #(
  parameter int CYCLES = 1
) (
  input  logic clock, clear, start, any_ready,
  output logic ready, idle, working
);

  logic [$clog2(CYCLES+1)-1:0] waited_q;

  assign idle  = !working;
  assign ready = idle || any_ready || waited_q == CYCLES - 1;

  always_ff @(posedge clock) begin
    if (clear || ready) {working, waited_q} <= '0;
    else waited_q <= waited_q + 1'b1;
    if (!clear && ready && start) working <= 1'b1;
  end

endmodule
