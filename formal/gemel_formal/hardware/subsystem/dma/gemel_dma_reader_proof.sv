`include "checks.svh"

// The reader asks for just the words that hold each piece, once and in order, and its packet is the
// pieces' bytes end to end. Assumed are a first reset, dma_contract, and AXI4's rules of the memory.
module gemel_dma_reader_proof #(
  parameter int ADDR_WIDTH, BUS_WIDTH, STREAM_WIDTH, BURST_BEATS
) (
  input logic aclk
);

  `include "engine.svh"

  logic piece_last_i, m_axi_arvalid, m_axi_arready, m_axi_rvalid, m_axis_tvalid, m_axis_tready, m_axis_tlast;
  logic [ADDR_WIDTH-1:0] m_axi_araddr;
  logic [7:0] m_axi_arlen;
  logic [BUS_WIDTH-1:0] m_axi_rdata;
  logic [1:0] m_axi_rresp;
  logic [STREAM_WIDTH-1:0] m_axis_tdata;
  logic [Bytes-1:0] m_axis_tkeep;

  gemel_dma_reader #(ADDR_WIDTH, BUS_WIDTH, STREAM_WIDTH, BURST_BEATS) dut (.*);
  gemel_axi_read_checker #(ADDR_WIDTH, BUS_WIDTH, gemel_checker_pkg::Assume) u_axi (.*);

  // ---- The memory's side

  logic closes, is_all_here;
  place_t asked_q, got_q, last_word, offered;  // the first bytes that are not asked for, and not here
  logic [Lanes-1:0] wanted;

  assign last_word   = word_of(asked_q) + place_t'({m_axi_arlen, LaneWidth'(0)});
  assign offered     = m_axi_arvalid ? within_piece(last_word + place_t'(Lanes)) : asked_q;
  assign is_all_here = got_q == end_q;
  assign closes      = stop_i || fail_o || (m_axis_tvalid && m_axis_tready && m_axis_tlast);

  for (genvar l = 0; l < Lanes; l++) begin : g_wanted
    assign wanted[l] = LaneWidth'(l) >= got_q[LaneWidth-1:0] && (word_of(got_q) | place_t'(l)) < end_q;
  end

  always_ff @(posedge aclk) begin
    open_q     <= start_i || (open_q && !closes);
    has_last_q <= open_q && !closes && (has_last_q || (takes_piece && piece_last_i));
    if (m_axi_arready) asked_q <= offered;
    if (m_axi_rvalid) got_q <= within_piece(word_of(got_q) + place_t'(Lanes));
    if (takes_piece) {asked_q, got_q} <= {first, first};
    if (start_i) {asked_q, got_q} <= {end_q, end_q};
    if (!aresetn) {open_q, has_last_q, asked_q, got_q} <= '0;
  end

  `CHECK(takes_pieces_in_turn, piece_ready_o == (open_q && !has_last_q && is_all_here))
  `CHECK(asks_in_order, !m_axi_arvalid || m_axi_araddr == base_q + ADDR_WIDTH'(word_of(asked_q)))
  `CHECK(asks_within_the_piece, !m_axi_arvalid || (asked_q < end_q && last_word < end_q && m_axi_arlen < 8'(BURST_BEATS)))
  `CHECK(reports_errors, fail_o == (open_q && m_axi_rvalid && m_axi_rresp != '0))
  `CHECK(waits_for_the_bus, idle_o == (!open_q && !m_axi_arvalid && u_axi.words_owed_q == '0))

  // ---- The stream's side

  byte_order_monitor #(Lanes, Bytes) u_order (
    .forgets(!aresetn || closes), .enters(open_q && m_axi_rvalid), .in_data(m_axi_rdata), .in_keep(wanted),
    .shows(m_axis_tvalid), .leaves(m_axis_tvalid && m_axis_tready), .out_data(m_axis_tdata),
    .out_keep(m_axis_tkeep), .*
  );

  `CHECK(ends_with_the_last_byte, m_axis_tlast == (has_last_q && is_all_here && count_q <= 12'(Bytes)))
  `CHECK(sends_what_it_can, m_axis_tvalid == (count_q > 12'(Bytes) || m_axis_tlast))
  `CHECK(fills_each_beat, m_axis_tkeep == ~({Bytes{1'b1}} << count_q))

  // ---- What makes it inductive

  logic is_in_use;
  logic [11:0] owed;

  assign is_in_use = open_q;
  assign owed      = 12'(offered - got_q);

  `include "queue_invariants.svh"

  `CHECK(same_packet, {dut.open_q, dut.has_last_q} == {open_q, has_last_q} && (open_q || {has_last_q, count_q} == '0))
  `CHECK(in_order, got_q <= asked_q && asked_q <= offered && offered <= end_q && offered - got_q <= place_t'(Rows * Lanes))
  `CHECK(asks_whole_words, asked_q == got_q || asked_q == end_q || asked_q == word_of(asked_q))
  `CHECK(same_debt, 12'(dut.owed_q) == owed && u_axi.words_owed_q == words(got_q[LaneWidth-1:0], 12'(asked_q - got_q)))
  `CHECK(has_room, !open_q || (owed + count_q <= 12'(Rows * Lanes) && (!`FIFO.wiping_q || owed == '0)))
  `CHECK(same_lane, is_all_here || (!open_q && owed == '0) || dut.lane_q == got_q[LaneWidth-1:0])
  `CHECK(same_rest, place_t'(dut.u_planner.left_q) == (open_q ? end_q - offered : '0))
  `CHECK(same_address, dut.u_planner.left_q == '0 || dut.u_planner.address_q == base_q + ADDR_WIDTH'(offered))
  `CHECK(never_rests, !open_q || is_all_here || m_axis_tvalid || owed != '0 || `FIFO.wiping_q || dut.asks)

  `REACH(joins_pieces, m_axis_tlast && m_axis_tready && u_order.follows_q && 34'(count_q) > end_q)

endmodule
