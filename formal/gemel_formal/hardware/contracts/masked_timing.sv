// As hash_timing, but only a cycle in which a random word is on offer counts.
module masked_timing #(
  parameter int CYCLES = 1
) (
  input  logic clock, clear, start, random_valid, any_ready,
  output logic ready, idle, random_ready, working
);

  logic [$clog2(CYCLES+1)-1:0] waited_q;

  assign idle    = !random_ready;
  assign working = random_ready && random_valid;
  assign ready   = idle || (working && (any_ready || waited_q == CYCLES - 1));

  always_ff @(posedge clock) begin
    if (clear || ready) {random_ready, waited_q} <= '0;
    else if (working) waited_q <= waited_q + 1'b1;
    if (!clear && ready && start) random_ready <= 1'b1;
  end

endmodule
