// Reads pieces of memory over AXI4, and sends their bytes end to end as one packet.
//
// It asks only for a burst that it has room for, so it never holds the bus up.
module gemel_dma_reader #(
  parameter int ADDR_WIDTH   = 32,
  parameter int BUS_WIDTH    = 64,
  parameter int STREAM_WIDTH = 64,  // no more than BUS_WIDTH
  parameter int BURST_BEATS  = 8
) (
  input  logic                      aclk,
  input  logic                      aresetn,
  input  logic                      start_i,        // only while idle_o
  input  logic                      stop_i,         // drops the packet; bursts are seen through
  output logic                      idle_o,
  output logic                      fail_o,         // a bus error, which stops it too

  input  logic                      piece_valid_i,
  output logic                      piece_ready_o,
  input  logic [ADDR_WIDTH-1:0]     piece_address_i,
  input  logic [31:0]               piece_length_i,
  input  logic                      piece_last_i,

  output logic                      m_axi_arvalid,
  input  logic                      m_axi_arready,
  output logic [ADDR_WIDTH-1:0]     m_axi_araddr,
  output logic [7:0]                m_axi_arlen,
  input  logic                      m_axi_rvalid,   // always taken
  input  logic [BUS_WIDTH-1:0]      m_axi_rdata,
  input  logic [1:0]                m_axi_rresp,

  output logic                      m_axis_tvalid,
  input  logic                      m_axis_tready,
  output logic [STREAM_WIDTH-1:0]   m_axis_tdata,
  output logic [STREAM_WIDTH/8-1:0] m_axis_tkeep,
  output logic                      m_axis_tlast
);

  localparam int Lanes = BUS_WIDTH / 8, LaneWidth = $clog2(Lanes), BeatBytes = STREAM_WIDTH / 8;
  localparam int BurstWidth = $clog2(Lanes * BURST_BEATS) + 1, LevelWidth = BurstWidth + 1;

  logic open_q, has_last_q, takes_piece, asks, is_all_here, closes;
  logic [LevelWidth-1:0] owed_q, level, room;  // owed_q: bytes asked for and yet to come
  logic [BurstWidth-1:0] burst_bytes;
  logic [LaneWidth-1:0] lane_q, unused_lane;  // lane_q: of the first wanted byte in the next word
  logic [LaneWidth:0] to_word_end, word_bytes, beat_bytes;

  assign is_all_here   = burst_bytes == '0 && owed_q == '0;
  assign piece_ready_o = open_q && !has_last_q && is_all_here;
  assign takes_piece   = piece_valid_i && piece_ready_o;
  assign asks          = burst_bytes != '0 && !m_axi_arvalid &&
                         owed_q + LevelWidth'(burst_bytes) <= room;
  assign to_word_end   = (LaneWidth + 1)'(Lanes) - {1'b0, lane_q};
  assign word_bytes    = owed_q < LevelWidth'(to_word_end) ? owed_q[LaneWidth:0] : to_word_end;
  assign fail_o        = open_q && m_axi_rvalid && m_axi_rresp != '0;
  assign closes        = open_q && (stop_i || fail_o || (m_axis_tlast && m_axis_tready));
  assign idle_o        = !open_q && owed_q == '0;

  always_ff @(posedge aclk) begin
    if (!aresetn) begin
      {open_q, has_last_q, owed_q, lane_q} <= '0;
    end else begin
      open_q     <= start_i || (open_q && !closes);
      has_last_q <= !closes && (has_last_q || (takes_piece && piece_last_i));
      owed_q     <= owed_q + (asks ? LevelWidth'(burst_bytes) : '0) -
                    (m_axi_rvalid ? LevelWidth'(word_bytes) : '0);
      if (takes_piece) lane_q <= piece_address_i[LaneWidth-1:0];
      else if (m_axi_rvalid) lane_q <= '0;
    end
  end

  gemel_burst_planner #(
    .ADDR_WIDTH (ADDR_WIDTH),
    .LANES      (Lanes),
    .BURST_BEATS(BURST_BEATS)
  ) u_planner (
    .clk_i    (aclk),
    .rst_ni   (aresetn),
    .load_i   (takes_piece),
    .address_i(piece_address_i),
    .length_i (piece_length_i),
    .drop_i   (closes),
    .most_o   (burst_bytes),
    .lane_o   (unused_lane),
    .issue_i  (asks),
    .bytes_i  (burst_bytes),
    .valid_o  (m_axi_arvalid),
    .ready_i  (m_axi_arready),
    .address_o(m_axi_araddr),
    .len_o    (m_axi_arlen)
  );

  // A whole beat waits for the byte after it, without which it might yet turn out to be the last.
  logic has_more, unused_lanes;
  logic [BUS_WIDTH-1:0] data;
  logic [Lanes-1:0] keep;

  assign has_more      = level > LevelWidth'(BeatBytes);
  assign m_axis_tlast  = has_last_q && is_all_here && !has_more;
  assign m_axis_tvalid = has_more || m_axis_tlast;
  assign beat_bytes    = has_more ? (LaneWidth + 1)'(BeatBytes) : level[LaneWidth:0];
  assign m_axis_tdata  = data[STREAM_WIDTH-1:0];
  assign m_axis_tkeep  = keep[BeatBytes-1:0];
  assign unused_lanes  = ^{data, keep};

  gemel_byte_fifo #(
    .LANES(Lanes),
    .ROWS (2 * BURST_BEATS)
  ) u_fifo (
    .clk_i       (aclk),
    .clear_i     (!aresetn || closes),
    .level_o     (level),
    .room_o      (room),
    .push_i      (open_q && m_axi_rvalid),
    .push_lane_i (lane_q),
    .push_bytes_i(word_bytes),
    .data_i      (m_axi_rdata),
    .pop_i       (m_axis_tvalid && m_axis_tready),
    .pop_lane_i  (LaneWidth'(0)),
    .pop_bytes_i (beat_bytes),
    .data_o      (data),
    .keep_o      (keep)
  );

endmodule
