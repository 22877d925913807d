// gemel_lsh_ring, as the stream proof sees it. The watched lane keeps its contract, with any
// function as its algorithm. In the other lanes' cycles the outputs are free: nothing drives any_*.
module gemel_lsh_ring (
  input  logic         clk_i, clear_i, init_i, short_i, valid_i,
  output logic         ready_o, idle_o,
  input  logic [127:0] block_i,
  output logic [511:0] cv_o
);

  logic any_ready, any_idle, applies, shows;
  logic [511:0] any_result, image, chain;
  logic [1023:0] message;

  lsh_lane_contract u_contract (
    .clock (clk_i),
    .turn  (gemel_lsh_interleaved_proof.my_turn),
    .clear (clear_i),
    .init  (init_i),
    .short (short_i),
    .valid (valid_i),
    .block (block_i),
    .ready (ready_o),
    .idle  (idle_o),
    .result(cv_o),
    .*
  );

endmodule
