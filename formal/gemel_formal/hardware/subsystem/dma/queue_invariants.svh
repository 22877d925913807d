// The queue holds the bytes that u_order counts, and nothing at all once a packet is over and it
// has had its time to be zeroed.

`define FIFO dut.u_fifo

logic [$clog2(Rows)-1:0] any_row_q;
logic [$clog2(Rows*Lanes)-1:0] followed;

always_ff @(posedge aclk) any_row_q <= any_row_q;
assign followed = `FIFO.head_q + $bits(followed)'(u_order.ahead_q);

`CHECK(base_is_a_word, base_q[LaneWidth-1:0] == '0 && end_q < place_t'(1) << 33)
`CHECK(same_count, 12'(`FIFO.level_o) == count_q && count_q <= 12'(Rows * Lanes))
`CHECK(same_ends, `FIFO.wiping_q ? {count_q, `FIFO.head_q, `FIFO.tail_q[LaneWidth-1:0]} == '0
                                 : `FIFO.tail_q == `FIFO.head_q + $bits(followed)'(count_q))

for (genvar l = 0; l < Lanes; l++) begin : g_lane
  `CHECK(holds_the_byte, !(u_order.follows_q && followed[LaneWidth-1:0] == l) ||
                         `FIFO.g_lane[l].bytes_q[followed>>LaneWidth] == u_order.byte_q)
  `CHECK(is_zeroed, (`FIFO.wiping_q ? any_row_q >= `FIFO.tail_q >> LaneWidth : is_in_use) ||
                    `FIFO.g_lane[l].bytes_q[any_row_q] == '0)
end
