`include "checks.svh"

// The writer puts the packet's bytes into the pieces, once each and in order, and writes no other
// byte. Assumed are a first reset, dma_contract, AXI4's rules of the memory, and a run in tkeep.
module gemel_dma_writer_proof #(
  parameter int ADDR_WIDTH, BUS_WIDTH, STREAM_WIDTH, BURST_BEATS
) (
  input logic aclk
);

  `include "engine.svh"

  logic s_axis_tvalid, s_axis_tready, s_axis_tlast;
  logic m_axi_awvalid, m_axi_awready, m_axi_wvalid, m_axi_wready, m_axi_wlast, m_axi_bvalid;
  logic [ADDR_WIDTH-1:0] m_axi_awaddr;
  logic [7:0] m_axi_awlen;
  logic [BUS_WIDTH-1:0] m_axi_wdata;
  logic [Lanes-1:0] m_axi_wstrb;
  logic [1:0] m_axi_bresp;
  logic [STREAM_WIDTH-1:0] s_axis_tdata;
  logic [Bytes-1:0] s_axis_tkeep;

  gemel_dma_writer #(ADDR_WIDTH, BUS_WIDTH, STREAM_WIDTH, BURST_BEATS) dut (.*);
  gemel_axi_write_checker #(ADDR_WIDTH, BUS_WIDTH, gemel_checker_pkg::Assume) u_axi (.*);

  always_comb keeps_a_run: assume ((s_axis_tkeep & (s_axis_tkeep + 1'b1)) == '0);

  logic closes, sends, is_in_use;
  logic [LaneWidth:0] bytes;
  place_t put_q;  // the first byte that has not been written

  assign closes = stop_i || fail_o || (has_last_q && count_q == '0);
  assign sends  = m_axi_wvalid && m_axi_wready;
  assign bytes  = (LaneWidth + 1)'($countones(m_axi_wstrb));

  always_ff @(posedge aclk) begin
    open_q     <= start_i || (open_q && !closes);
    is_in_use  <= start_i || open_q || m_axi_wvalid;
    has_last_q <= !closes && (has_last_q || (s_axis_tvalid && s_axis_tready && s_axis_tlast));
    if (sends) put_q <= put_q + place_t'(bytes);
    if (takes_piece) put_q <= first;
    if (start_i) put_q <= end_q;
    if (!aresetn) {open_q, is_in_use, has_last_q, put_q} <= '0;
  end

  byte_order_monitor #(Bytes, Lanes) u_order (
    .forgets(!aresetn || (!open_q && !m_axi_wvalid)), .enters(s_axis_tvalid && s_axis_tready),
    .in_data(s_axis_tdata), .in_keep(s_axis_tkeep), .shows(m_axi_wvalid), .leaves(sends),
    .out_data(m_axi_wdata), .out_keep(m_axi_wstrb), .*
  );

  `CHECK(takes_pieces_in_turn, piece_ready_o == (open_q && put_q == end_q))
  `CHECK(takes_one_packet, !s_axis_tready || (open_q && !has_last_q))
  `CHECK(writes_in_order, !u_axi.begins || (m_axi_awaddr == base_q + ADDR_WIDTH'(word_of(put_q)) &&
                                            m_axi_awlen < 8'(BURST_BEATS)))
  `CHECK(writes_the_next_bytes, m_axi_wstrb == ~({Lanes{1'b1}} << bytes) << put_q[LaneWidth-1:0] &&
                                (bytes != '0) == m_axi_wvalid)
  `CHECK(leaves_no_gap, !m_axi_wvalid || m_axi_wlast || m_axi_wstrb[Lanes-1])
  `CHECK(writes_within_the_piece, put_q + place_t'(bytes) <= end_q)
  `CHECK(reports_errors, fail_o == (m_axi_bvalid && m_axi_bresp != '0))
  `CHECK(waits_for_the_bus, idle_o == (!is_in_use && !m_axi_awvalid && u_axi.unanswered_q == '0))

  // ---- What makes it inductive

  logic [11:0] unsent;
  place_t planned;

  assign unsent  = 12'(dut.unsent_q);
  assign planned = put_q + place_t'(unsent);

  `include "queue_invariants.svh"

  `CHECK(same_packet, {dut.open_q, dut.has_last_q, dut.is_used_q} == {open_q, has_last_q, is_in_use})
  `CHECK(is_used_in_turn, (open_q || !has_last_q) && (is_in_use || {open_q, count_q} == '0))
  `CHECK(has_the_burst, unsent <= count_q && unsent <= 12'(Lanes * BURST_BEATS) && put_q <= end_q && planned <= end_q)
  `CHECK(same_words, u_axi.words_left == 9'(words(put_q[LaneWidth-1:0], unsent)))
  `CHECK(same_lane, unsent == '0 || dut.lane_q == put_q[LaneWidth-1:0])
  `CHECK(same_debt, 4'(dut.unanswered_q) == u_axi.unanswered_q + 4'(u_axi.begins) && u_axi.unanswered_q < 4'd8 &&
                    u_axi.unanswered_q >= 4'(u_axi.is_unfinished))
  `CHECK(same_rest, place_t'(dut.u_planner.left_q) == (open_q ? end_q - planned : '0))
  `CHECK(same_address, dut.u_planner.left_q == '0 || dut.u_planner.address_q == base_q + ADDR_WIDTH'(planned))
  `CHECK(never_rests, !open_q || closes || piece_ready_o || s_axis_tready || `FIFO.wiping_q ||
                      dut.unanswered_q != '0 || dut.begins)

  `REACH(fills_pieces, sends && m_axi_wlast && u_order.follows_q && has_last_q && u_axi.unanswered_q > 4'd1)

endmodule
