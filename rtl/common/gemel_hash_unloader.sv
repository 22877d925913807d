// The output half of a hash core: sends the leading bits of the result as one packet, then has the
// core wipe its state. An error sends one empty beat with the flag instead.
module gemel_hash_unloader #(
  parameter int DATA_WIDTH   = 64,
  parameter int INDEX_WIDTH  = 5,
  parameter int LENGTH_WIDTH = 9,
  parameter int RESULT_BITS  = 256  // a multiple of DATA_WIDTH
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    abort_i,
  output logic                    idle_o,

  // start_i is allowed while busy_o is low. The four inputs after it count on that edge only.
  input  logic                    start_i,
  input  logic                    error_i,
  input  logic [LENGTH_WIDTH-1:0] length_i,      // in bits; a partial byte keeps its low bits
  input  logic                    squeezes_i,    // a new result is needed after each
  input  logic [INDEX_WIDTH-1:0]  last_index_i,  // beat with this index
  input  logic                    stop_i,        // ends a packet that has begun, with an empty beat
  output logic                    busy_o,

  input  logic                    result_valid_i,
  input  logic [RESULT_BITS-1:0]  result_i,
  output logic                    squeeze_o,     // one cycle: start on a new result
  output logic                    wipe_o,        // one cycle: zero the state

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser
);

  localparam int BitIndexWidth = $clog2(DATA_WIDTH);
  localparam int Beats = RESULT_BITS / DATA_WIDTH;
  localparam int SelectWidth = Beats > 1 ? $clog2(Beats) : 1;

  logic busy_q, squeeze_q, wipe_q, squeezes_q, error_q, begun_q, stopped_q;
  logic [INDEX_WIDTH-1:0] index_q, last_index_q;
  logic [LENGTH_WIDTH-1:0] remaining_q;

  logic valid, ready, sent, stopped, last, wraps;
  assign stopped = stopped_q || (stop_i && begun_q);

  assign valid = busy_q && (result_valid_i || stopped) && !squeeze_q && !wipe_q;
  assign sent  = valid && ready;
  assign last  = error_q || stopped || remaining_q <= LENGTH_WIDTH'(DATA_WIDTH);
  assign wraps = squeezes_q && index_q == last_index_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || abort_i) begin
      busy_q    <= 1'b0;
      squeeze_q <= 1'b0;
      wipe_q    <= 1'b0;
    end else begin
      busy_q    <= start_i || (busy_q && !wipe_q);
      squeeze_q <= sent && !last && wraps;
      wipe_q    <= sent && last;
    end
  end

  // No reset: these matter only while busy_q is high, and constant ones then fold away.
  always_ff @(posedge clk_i) begin
    if (!busy_q) begin
      index_q      <= '0;
      remaining_q  <= length_i;
      last_index_q <= last_index_i;
      squeezes_q   <= squeezes_i;
      error_q      <= error_i;
    end else if (sent) begin
      index_q <= wraps ? '0 : index_q + 1'b1;
      remaining_q[LENGTH_WIDTH-1:BitIndexWidth] <= remaining_q[LENGTH_WIDTH-1:BitIndexWidth] - 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    begun_q <= busy_q && (begun_q || sent);
    if (!busy_q) stopped_q <= 1'b0;
    else if (stop_i && begun_q) stopped_q <= 1'b1;
  end

  logic [2**SelectWidth*DATA_WIDTH-1:0] padded_result;
  logic [DATA_WIDTH-1:0] beats[2**SelectWidth];
  logic [DATA_WIDTH-1:0] wanted, data;
  logic [DATA_WIDTH/8-1:0] keep;

  assign padded_result = $bits(padded_result)'(result_i);

  for (genvar i = 0; i < 2 ** SelectWidth; i++) begin : g_beat
    assign beats[i] = padded_result[i*DATA_WIDTH+:DATA_WIDTH];
  end

  assign wanted = remaining_q[LENGTH_WIDTH-1:BitIndexWidth] != '0
      ? '1 : ~({DATA_WIDTH{1'b1}} << remaining_q[BitIndexWidth-1:0]);

  // gemel_stream_output clears whole bytes, so only a partial one is masked here.
  for (genvar b = 0; b < DATA_WIDTH / 8; b++) begin : g_byte
    logic [7:0] mask;
    assign mask = remaining_q[2:0] == '0 ? 8'hff : wanted[8*b+:8];
    assign keep[b] = wanted[8*b] && !error_q && !stopped;
    assign data[8*b+:8] = beats[index_q[SelectWidth-1:0]][8*b+:8] & mask;
  end

  logic output_idle;

  gemel_stream_output #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_output (
    .clk_i,
    .rst_ni,
    .abort_i,
    .idle_o (output_idle),
    .valid_i(valid),
    .ready_o(ready),
    .data_i (data),
    .keep_i (keep),
    .last_i (last),
    .error_i(error_q),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata,
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

  assign busy_o    = busy_q;
  assign idle_o    = !busy_q && output_idle;
  assign squeeze_o = squeeze_q;
  assign wipe_o    = wipe_q;

endmodule
