// Writes one packet's bytes over AXI4, into pieces of memory that it fills in turn.
//
// It begins only a burst whose bytes it has, so it never holds the bus up.
module gemel_dma_writer #(
  parameter int ADDR_WIDTH   = 32,
  parameter int BUS_WIDTH    = 64,
  parameter int STREAM_WIDTH = 64,  // no more than BUS_WIDTH
  parameter int BURST_BEATS  = 8
) (
  input  logic                      aclk,
  input  logic                      aresetn,
  input  logic                      start_i,        // only while idle_o
  input  logic                      stop_i,         // drops the packet; bursts are seen through
  output logic                      idle_o,         // and every burst has been answered
  output logic                      fail_o,         // a bus error, which stops it too

  input  logic                      piece_valid_i,
  output logic                      piece_ready_o,
  input  logic [ADDR_WIDTH-1:0]     piece_address_i,
  input  logic [31:0]               piece_length_i,

  input  logic                      s_axis_tvalid,
  output logic                      s_axis_tready,
  input  logic [STREAM_WIDTH-1:0]   s_axis_tdata,
  input  logic [STREAM_WIDTH/8-1:0] s_axis_tkeep,   // a run from bit 0
  input  logic                      s_axis_tlast,

  output logic                      m_axi_awvalid,
  input  logic                      m_axi_awready,
  output logic [ADDR_WIDTH-1:0]     m_axi_awaddr,
  output logic [7:0]                m_axi_awlen,
  output logic                      m_axi_wvalid,
  input  logic                      m_axi_wready,
  output logic [BUS_WIDTH-1:0]      m_axi_wdata,
  output logic [BUS_WIDTH/8-1:0]    m_axi_wstrb,
  output logic                      m_axi_wlast,
  input  logic                      m_axi_bvalid,   // always taken
  input  logic [1:0]                m_axi_bresp
);

  localparam int Lanes = BUS_WIDTH / 8, LaneWidth = $clog2(Lanes), BeatBytes = STREAM_WIDTH / 8;
  localparam int BurstWidth = $clog2(Lanes * BURST_BEATS) + 1, LevelWidth = BurstWidth + 1;

  logic open_q, has_last_q, is_used_q;  // is_used_q: the queue has yet to be zeroed
  logic takes_beat, is_short, begins, sends, closes, wipes;
  logic [2:0] unanswered_q;
  logic [LevelWidth-1:0] level, room;
  logic [BurstWidth-1:0] most, burst_bytes, unsent_q;
  logic [LaneWidth-1:0] first_lane, lane_q;
  logic [LaneWidth:0] beat_bytes, to_word_end, word_bytes;

  assign piece_ready_o = open_q && most == '0 && !m_axi_wvalid;
  assign s_axis_tready = open_q && !has_last_q && room >= LevelWidth'(BeatBytes);
  assign takes_beat    = s_axis_tvalid && s_axis_tready;

  always_comb begin
    beat_bytes = '0;
    for (int b = 0; b < BeatBytes; b++) if (s_axis_tkeep[b]) beat_bytes = (LaneWidth + 1)'(b + 1);
  end

  assign is_short    = level < LevelWidth'(most);
  assign burst_bytes = is_short ? BurstWidth'(level) : most;
  assign begins      = burst_bytes != '0 && (has_last_q || !is_short) &&
                       !m_axi_awvalid && !m_axi_wvalid && unanswered_q != '1;

  assign to_word_end  = (LaneWidth + 1)'(Lanes) - {1'b0, lane_q};
  assign m_axi_wvalid = unsent_q != '0;
  assign m_axi_wlast  = unsent_q <= BurstWidth'(to_word_end);
  assign word_bytes   = m_axi_wlast ? unsent_q[LaneWidth:0] : to_word_end;
  assign sends        = m_axi_wvalid && m_axi_wready;

  assign fail_o = m_axi_bvalid && m_axi_bresp != '0;
  assign closes = stop_i || fail_o || (has_last_q && level == '0);
  assign wipes  = is_used_q && !open_q && !m_axi_wvalid;
  assign idle_o = !is_used_q && unanswered_q == '0;

  always_ff @(posedge aclk) begin
    if (!aresetn) begin
      {open_q, has_last_q, is_used_q, unanswered_q, unsent_q, lane_q} <= '0;
    end else begin
      open_q       <= start_i || (open_q && !closes);
      is_used_q    <= start_i || (is_used_q && !wipes);
      has_last_q   <= !closes && (has_last_q || (takes_beat && s_axis_tlast));
      unanswered_q <= unanswered_q + 3'(begins) - 3'(m_axi_bvalid);
      if (begins) begin
        {unsent_q, lane_q} <= {burst_bytes, first_lane};
      end else if (sends) begin
        unsent_q <= unsent_q - BurstWidth'(word_bytes);
        lane_q   <= '0;
      end
    end
  end

  gemel_burst_planner #(
    .ADDR_WIDTH (ADDR_WIDTH),
    .LANES      (Lanes),
    .BURST_BEATS(BURST_BEATS)
  ) u_planner (
    .clk_i    (aclk),
    .rst_ni   (aresetn),
    .load_i   (piece_valid_i && piece_ready_o),
    .address_i(piece_address_i),
    .length_i (piece_length_i),
    .drop_i   (closes),
    .most_o   (most),
    .lane_o   (first_lane),
    .issue_i  (begins),
    .bytes_i  (burst_bytes),
    .valid_o  (m_axi_awvalid),
    .ready_i  (m_axi_awready),
    .address_o(m_axi_awaddr),
    .len_o    (m_axi_awlen)
  );

  gemel_byte_fifo #(
    .LANES(Lanes),
    .ROWS (2 * BURST_BEATS)
  ) u_fifo (
    .clk_i       (aclk),
    .clear_i     (!aresetn || wipes),
    .level_o     (level),
    .room_o      (room),
    .push_i      (takes_beat),
    .push_lane_i (LaneWidth'(0)),
    .push_bytes_i(beat_bytes),
    .data_i      (BUS_WIDTH'(s_axis_tdata)),
    .pop_i       (sends),
    .pop_lane_i  (lane_q),
    .pop_bytes_i (word_bytes),
    .data_o      (m_axi_wdata),
    .keep_o      (m_axi_wstrb)
  );

endmodule
