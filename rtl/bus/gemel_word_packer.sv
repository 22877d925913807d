// Turns the words that a CPU writes into beats. At 64 bits, the first word of each pair waits here.
module gemel_word_packer #(
  parameter int DATA_WIDTH = 32  // or 64
) (
  input  logic                    clk_i,
  input  logic                    clear_i,

  // A word is taken when m_axis_tready is high, whether or not it completes a beat.
  input  logic                    valid_i,
  input  logic [31:0]             word_i,
  input  logic                    last_i,
  input  logic [5:0]              last_bits_i,  // how many bits of the last word count, up to 32

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic [2:0]              m_axis_tuser
);

  logic [3:0] last_keep, keep;

  assign last_keep    = {last_bits_i > 6'd24, last_bits_i > 6'd16, last_bits_i > 6'd8, |last_bits_i};
  assign keep         = last_i ? last_keep : 4'hf;
  assign m_axis_tlast = last_i;
  assign m_axis_tuser = last_i ? -last_bits_i[2:0] : 3'd0;

  if (DATA_WIDTH == 32) begin : g_words
    logic unused_by_words;

    assign m_axis_tvalid   = valid_i;
    assign m_axis_tdata    = word_i;
    assign m_axis_tkeep    = keep;
    assign unused_by_words = ^{clk_i, clear_i, m_axis_tready};
  end else begin : g_pairs
    logic holding_q;
    logic [31:0] held_q;

    assign m_axis_tvalid = valid_i && (holding_q || last_i);
    assign m_axis_tdata  = holding_q ? {word_i, held_q} : {32'd0, word_i};
    assign m_axis_tkeep  = holding_q ? {keep, 4'hf} : {4'h0, keep};

    always_ff @(posedge clk_i) begin
      if (clear_i || (m_axis_tvalid && m_axis_tready)) begin
        holding_q <= 1'b0;
        held_q    <= '0;
      end else if (valid_i && m_axis_tready) begin
        holding_q <= 1'b1;
        held_q    <= word_i;
      end
    end
  end

endmodule
