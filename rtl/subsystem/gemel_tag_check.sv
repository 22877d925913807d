// Compares a packet with a tag. It looks at every beat, and says nothing until the last.
module gemel_tag_check #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    clk_i,
  input  logic                    clear_i,      // between packets
  input  logic [511:0]            tag_i,
  input  logic [6:0]              tag_bytes_i,  // from 1 to 64

  input  logic                    beat_i,
  input  logic [DATA_WIDTH-1:0]   data_i,
  input  logic [DATA_WIDTH/8-1:0] keep_i,
  input  logic                    last_i,
  output logic                    matches_o     // with the last beat: the packet was exactly the tag
);

  localparam int Bytes = DATA_WIDTH / 8, Beats = 64 / Bytes;

  logic differs_q, differs;
  logic [$clog2(Beats)-1:0] beat_q;
  logic [6:0] left;
  logic [Beats-1:0][DATA_WIDTH-1:0] tag;
  logic [DATA_WIDTH-1:0] expected;
  logic [Bytes-1:0] keep, is_wrong;

  assign tag      = tag_i;
  assign expected = tag[beat_q];
  assign left     = tag_bytes_i - 7'(Bytes) * 7'(beat_q);
  assign keep     = ~({Bytes{1'b1}} << left);

  for (genvar b = 0; b < Bytes; b++) begin : g_byte
    assign is_wrong[b] = keep[b] && data_i[8*b+:8] != expected[8*b+:8];
  end

  assign differs   = differs_q || is_wrong != '0 || keep_i != keep || last_i != (left <= 7'(Bytes));
  assign matches_o = beat_i && last_i && !differs;

  always_ff @(posedge clk_i) begin
    if (clear_i) {differs_q, beat_q} <= '0;
    else if (beat_i) {differs_q, beat_q} <= {differs, beat_q + 1'b1};
  end

endmodule
