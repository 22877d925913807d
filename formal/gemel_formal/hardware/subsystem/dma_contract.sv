// What gemel_subsystem and each half of its DMA promise one another. Each side's proof asserts its
// own rules, and assumes the other's.
module dma_contract #(
  parameter int ENGINE, CALLER
) (
  input logic aclk, aresetn, start_i, stop_i, idle_o, fail_o, piece_ready_o
);

  logic left_alone_q;

  always_ff @(posedge aclk) left_alone_q <= !aresetn || (idle_o && !start_i);

  gemel_rule #(ENGINE, "it left idle unasked") stays_idle (.holds_i(!left_alone_q || idle_o), .*);
  gemel_rule #(ENGINE, "it is idle and at work") idle_is_quiet (
    .holds_i(!(aresetn && idle_o) || !(fail_o || piece_ready_o)), .*
  );
  gemel_rule #(CALLER, "it was started at a bad time") starts_when_idle (
    .holds_i(!(aresetn && start_i) || (idle_o && !stop_i)), .*
  );

endmodule
