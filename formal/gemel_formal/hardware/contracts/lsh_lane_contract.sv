// One lane of gemel_lsh_ring. It reads the ports only in its own turns, and in the eight cycles of
// its block, so nothing else can have a bearing on what it promises.
module lsh_lane_contract #(
  parameter logic [511:0] IV224 = '0,
  parameter logic [511:0] IV256 = '0
) (
  input  logic          clock, turn, clear, init, short, valid,
  input  logic [127:0]  block,
  output logic          ready, idle,
  output logic [511:0]  result,

  input  logic          any_ready, any_idle,
  input  logic [511:0]  any_result, image,
  output logic          applies, shows,
  output logic [511:0]  chain,
  output logic [1023:0] message
);

  // The promises run from a clear, for as long as the turns come every fourth cycle.
  logic promising_q = 1'b0;
  logic [1:0] since_turn_q;
  logic in_turn;

  assign in_turn = turn && promising_q && since_turn_q == 2'd3;

  always_ff @(posedge clock) begin
    promising_q  <= (turn && clear) || (promising_q && turn == (since_turn_q == 2'd3));
    since_turn_q <= turn ? '0 : since_turn_q + 1'b1;
  end

  // A request is done at the latest 26 turns later, and at the earliest once its block is in.
  // The lane is idle at the latest two turns after that.
  logic [4:0] age_q;
  logic [11:1] requested_q;  // so many cycles ago
  logic [1023:0] block_q;
  logic [511:0] chain_q, shown_q;
  logic settled_q, was_idle_q;

  assign idle     = in_turn ? age_q == '0 && (settled_q || any_idle) : any_idle;
  assign ready    = in_turn ? age_q == '0 || age_q == 26 || (any_ready && age_q >= 3) : any_ready;
  assign shows    = promising_q && was_idle_q && since_turn_q == 2'd2;
  assign result   = shows ? shown_q : any_result;
  assign applies  = requested_q[11];
  assign chain    = chain_q;
  assign message  = block_q;

  always_ff @(posedge clock) begin
    requested_q <= {requested_q[10:1], in_turn && ready && valid};
    for (int row = 0; row < 8; row++) if (requested_q[3+row]) block_q[128*row+:128] <= block;
    if (applies) chain_q <= image;
    if (turn) begin
      age_q      <= ready ? 5'(valid) : age_q + 1'b1;
      settled_q  <= clear || age_q == '0;
      was_idle_q <= in_turn && idle;
      shown_q    <= idle ? chain_q : '0;
      if (idle && init) chain_q <= short ? IV224 : IV256;
      if (clear) {age_q, requested_q, chain_q} <= '0;
    end
  end

endmodule
