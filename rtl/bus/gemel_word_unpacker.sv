// Turns beats into the words that a CPU reads. A beat stays on offer until its last word is read,
// so nothing is stored here.
module gemel_word_unpacker #(
  parameter int DATA_WIDTH = 32  // or 64
) (
  input  logic                    clk_i,
  input  logic                    clear_i,

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,

  output logic                    valid_o,
  input  logic                    ready_i,
  output logic [31:0]             word_o
);

  logic ends_beat, unused_keep;

  // An empty last beat has nothing to read, so it is taken unasked.
  assign valid_o       = s_axis_tvalid && s_axis_tkeep[0];
  assign s_axis_tready = (ready_i && ends_beat) || !s_axis_tkeep[0];
  assign unused_keep   = ^s_axis_tkeep;

  if (DATA_WIDTH == 32) begin : g_words
    logic unused_by_words;

    assign word_o          = s_axis_tdata;
    assign ends_beat       = 1'b1;
    assign unused_by_words = ^{clk_i, clear_i};
  end else begin : g_pairs
    logic upper_q;

    assign word_o    = upper_q ? s_axis_tdata[63:32] : s_axis_tdata[31:0];
    assign ends_beat = upper_q || !s_axis_tkeep[4];

    always_ff @(posedge clk_i) begin
      if (clear_i) upper_q <= 1'b0;
      else if (valid_o && ready_i) upper_q <= !ends_beat;
    end
  end

endmodule
