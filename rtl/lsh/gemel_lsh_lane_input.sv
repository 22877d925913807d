// The input port of gemel_lsh_interleaved: passes each beat to its lane, and pads it on the way.
//
// s_axis_tready cannot wait to see s_axis_tid. So a beat whose lane has no room is taken all the
// same, and waits here with the port closed behind it.
module gemel_lsh_lane_input (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        abort_i,
  input  logic        wipe_i,       // high from the cycle after a reset or an abort
  output logic        idle_o,       // no packet is open, and no beat waits

  output logic [3:0]  room_o,       // also of a lane whose beats are being dropped
  input  logic        s_axis_tvalid,
  output logic        s_axis_tready,
  input  logic [1:0]  s_axis_tid,
  input  logic [63:0] s_axis_tdata,
  input  logic [7:0]  s_axis_tkeep,
  input  logic        s_axis_tlast,
  input  logic [2:0]  s_axis_tuser,

  input  logic [3:0]  room_i,
  output logic [3:0]  beat_o,       // the lane that takes a beat on this edge
  output logic        last_o,
  output logic        spills_o,     // a cycle later: the message ends, with no room for padding
  output logic        malformed_o,  // two cycles later
  output logic [63:0] padded_o      // two cycles later
);

  // As in gemel_stream_input, the rest of a packet that an abort cuts into is dropped.
  logic [3:0] arrives, open_d, open_q, dropping_q;

  assign arrives = s_axis_tvalid && s_axis_tready ? 4'b1 << s_axis_tid : '0;
  assign open_d  = (open_q & ~arrives) | (arrives & {4{!s_axis_tlast}});

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      open_q     <= '0;
      dropping_q <= '0;
    end else begin
      open_q     <= open_d;
      dropping_q <= open_d & (dropping_q | {4{abort_i}});
    end
  end

  logic [3:0] offered, waiting_d, waiting_q;

  assign offered   = (arrives & ~dropping_q) | waiting_q;
  assign beat_o    = offered & room_i;
  assign waiting_d = offered & ~room_i;
  assign room_o    = wipe_i ? '0 : room_i | dropping_q;
  assign idle_o    = open_q == '0 && waiting_q == '0;

  always_ff @(posedge clk_i) begin
    waiting_q     <= wipe_i ? '0 : waiting_d;
    s_axis_tready <= rst_ni && !abort_i && !wipe_i && waiting_d == '0;
  end

  // gemel_hash_pad's work, in two stages. The first byte that is not all message keeps its used
  // bits, if it has any, and then gets the 1.
  logic [63:0] data_q, padded;
  logic [7:0] keep_q, whole_q, used_q, one_q, starts;
  logic [2:0] used_bits;
  logic last_q, partial_q, malformed;

  assign used_bits = -s_axis_tuser;

  always_ff @(posedge clk_i) begin
    if (s_axis_tready) begin
      data_q    <= s_axis_tdata;
      keep_q    <= s_axis_tkeep;
      last_q    <= s_axis_tlast;
      partial_q <= s_axis_tuser != '0;
      whole_q   <= s_axis_tuser == '0 ? s_axis_tkeep : s_axis_tkeep >> 1;
      used_q    <= ~(8'hff >> used_bits);
      one_q     <= 8'h80 >> used_bits;
    end
    if (wipe_i) {data_q, one_q} <= '0;
  end

  assign starts = {whole_q[6:0], 1'b1} & ~whole_q;

  for (genvar b = 0; b < 8; b++) begin : g_byte
    assign padded[8*b+:8] = (data_q[8*b+:8] & {8{whole_q[b]}}) |
                            ((data_q[8*b+:8] & used_q | one_q) & {8{starts[b]}});
  end

  assign malformed = last_q ? |(keep_q[7:1] & ~keep_q[6:0]) || (partial_q && !keep_q[0])
                            : whole_q != '1;

  always_ff @(posedge clk_i) {padded_o, malformed_o} <= {padded, malformed};

  assign last_o   = s_axis_tready ? s_axis_tlast : last_q;
  assign spills_o = last_q && whole_q[7];

endmodule
