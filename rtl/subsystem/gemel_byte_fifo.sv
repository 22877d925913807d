// A queue of bytes, of which any run of lanes can enter and leave in each cycle.
//
// Each lane is a small RAM with its own address, so that a run may begin anywhere in a row.
module gemel_byte_fifo #(
  parameter int LANES = 8,   // both are powers of two
  parameter int ROWS  = 16
) (
  input  logic                        clk_i,
  input  logic                        clear_i,      // empties it, and zeroes it over ROWS cycles
  output logic [$clog2(LANES*ROWS):0] level_o,
  output logic [$clog2(LANES*ROWS):0] room_o,       // none while it is being zeroed

  input  logic                        push_i,
  input  logic [$clog2(LANES)-1:0]    push_lane_i,  // where the run begins
  input  logic [$clog2(LANES):0]      push_bytes_i,
  input  logic [8*LANES-1:0]          data_i,

  input  logic                        pop_i,
  input  logic [$clog2(LANES)-1:0]    pop_lane_i,
  input  logic [$clog2(LANES):0]      pop_bytes_i,
  output logic [8*LANES-1:0]          data_o,       // zero outside the run
  output logic [LANES-1:0]            keep_o
);

  localparam int LaneWidth = $clog2(LANES), RowWidth = $clog2(ROWS);
  localparam int PlaceWidth = LaneWidth + RowWidth, LevelWidth = PlaceWidth + 1;

  logic wiping_q;
  logic [PlaceWidth-1:0] head_q, tail_q;  // bytes leave at the head
  logic [LaneWidth:0] pushed, popped;

  assign pushed = push_i ? push_bytes_i : '0;
  assign popped = pop_i ? pop_bytes_i : '0;
  assign room_o = wiping_q ? '0 : LevelWidth'(LANES * ROWS) - level_o;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {head_q, tail_q, level_o} <= '0;
      wiping_q <= 1'b1;
    end else if (wiping_q) begin
      tail_q   <= tail_q + PlaceWidth'(LANES);
      wiping_q <= tail_q[LaneWidth+:RowWidth] != '1;
    end else begin
      tail_q  <= tail_q + PlaceWidth'(pushed);
      head_q  <= head_q + PlaceWidth'(popped);
      level_o <= level_o + LevelWidth'(pushed) - LevelWidth'(popped);
    end
  end

  function automatic logic [8*LANES-1:0] rotated(logic [8*LANES-1:0] x, logic [LaneWidth-1:0] lanes);
    return (8 * LANES)'({x, x} >> {lanes, 3'd0});
  endfunction

  logic [8*LANES-1:0] entering, stored, leaving;

  assign entering = wiping_q ? '0 : rotated(data_i, push_lane_i - tail_q[LaneWidth-1:0]);
  assign leaving  = rotated(stored, head_q[LaneWidth-1:0] - pop_lane_i);
  assign keep_o   = ~({LANES{1'b1}} << pop_bytes_i) << pop_lane_i;

  for (genvar l = 0; l < LANES; l++) begin : g_lane
    logic [7:0] bytes_q[ROWS];
    logic [LaneWidth:0] from_tail, from_head;  // the top bit says that this lane is a row further on
    logic [RowWidth-1:0] write_row, read_row;

    assign from_tail = (LaneWidth + 1)'(l) - {1'b0, tail_q[LaneWidth-1:0]};
    assign from_head = (LaneWidth + 1)'(l) - {1'b0, head_q[LaneWidth-1:0]};
    assign write_row = tail_q[LaneWidth+:RowWidth] + RowWidth'(from_tail >> LaneWidth);
    assign read_row  = head_q[LaneWidth+:RowWidth] + RowWidth'(from_head >> LaneWidth);

    always_ff @(posedge clk_i) begin
      if (wiping_q || {1'b0, from_tail[LaneWidth-1:0]} < pushed) bytes_q[write_row] <= entering[8*l+:8];
    end

    assign stored[8*l+:8] = bytes_q[read_row];
    assign data_o[8*l+:8] = keep_o[l] ? leaving[8*l+:8] : '0;
  end

endmodule
