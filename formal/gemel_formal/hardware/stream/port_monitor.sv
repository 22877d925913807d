`include "checks.svh"

// The rules that all stream cores share. Nothing is assumed of the traffic, only a first reset.
module port_monitor #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    aclk, aresetn, abort_i,
  input  logic                    s_axis_tvalid, s_axis_tready, s_axis_tlast,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic [2:0]              s_axis_tuser,
  input  logic                    m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser,
  input  logic [DATA_WIDTH-1:0]   m_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] m_axis_tkeep,

  // The core's monitor says when the core hands over its next beat, and what that must be.
  input  logic                    sent, next_last, next_error,
  input  logic [DATA_WIDTH-1:0]   next_data,
  input  logic [DATA_WIDTH/8-1:0] next_keep,

  input  logic                    owes_work,  // the core has all that it needs to go on
  input  logic                    works,      // and does so on this edge

  output logic                    started,
  output logic                    clear,
  output logic                    beat,       // an input beat of a live message is taken
  output logic                    malformed,
  output logic                    ports_idle
);

  localparam int Bytes = DATA_WIDTH / 8;

  logic started_q = 1'b0;
  always_ff @(posedge aclk) started_q <= 1'b1;
  always_comb if (!started_q) first_reset: assume (!aresetn);
  assign started = started_q;
  assign clear   = !aresetn || abort_i;

  // ---- Input: a packet that an abort cuts into is drained

  logic input_open_q, draining_q, well_formed;

  gemel_packet_tracker u_packets (.open_o(input_open_q), .draining_o(draining_q), .beat_o(beat), .*);
  gemel_beat_shape #(DATA_WIDTH) u_shape (s_axis_tkeep, s_axis_tlast, s_axis_tuser, well_formed);

  assign malformed = !well_formed;

  // ---- Output: what is on offer is the last beat handed over, until it is taken

  logic offer_q, last_q, error_q, output_open_q, closing_q, stalled, aborted;
  logic [DATA_WIDTH-1:0] data_q, kept_data;
  logic [Bytes-1:0] keep_q;

  assign stalled = offer_q && !m_axis_tready;
  assign aborted = abort_i || closing_q;
  always_comb for (int b = 0; b < Bytes; b++) kept_data[8*b+:8] = next_keep[b] ? next_data[8*b+:8] : '0;

  always_ff @(posedge aclk) begin
    closing_q <= aresetn && stalled && aborted;
    if (!aresetn || !stalled) begin
      {offer_q, last_q, error_q, keep_q, data_q} <= '0;
      if (!aresetn) begin
        output_open_q <= 1'b0;
      end else if (aborted) begin
        {offer_q, last_q, error_q} <= {3{output_open_q}};
        output_open_q <= 1'b0;
      end else if (sent) begin
        {offer_q, last_q, error_q, keep_q, data_q} <= {1'b1, next_last, next_error, next_keep, kept_data};
        output_open_q <= !next_last;
      end
    end
  end

  `CHECK(no_beat_is_lost, !sent || !(stalled || closing_q))
  `CHECK(offer, {m_axis_tvalid, m_axis_tlast, m_axis_tuser} == {offer_q, last_q, error_q})
  `CHECK(offered_keep, m_axis_tkeep == keep_q)
  `LEMMA(offered_data, m_axis_tdata == data_q)

  assign ports_idle = !input_open_q && !offer_q && !output_open_q;

  // ---- Time: the core never dawdles for more than three cycles

  logic [2:0] dawdled_q;
  always_ff @(posedge aclk) begin
    dawdled_q <= clear || draining_q || stalled || !owes_work || works ? '0 : dawdled_q + 1'b1;
  end

  `CHECK(bounded_time, dawdled_q <= 3'd3)

  `REACH(message_ends, m_axis_tvalid && m_axis_tready && m_axis_tlast && m_axis_tkeep[0])
  `REACH(message_fails, m_axis_tvalid && m_axis_tuser)

endmodule
