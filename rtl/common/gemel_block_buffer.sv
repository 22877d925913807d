// Collects a block beat by beat while the previous one is processed. Beats that are not written
// read as zero.
module gemel_block_buffer #(
  parameter int DATA_WIDTH  = 64,
  parameter int INDEX_WIDTH = 4,
  parameter int BLOCK_BITS  = 1024
) (
  input  logic                   clk_i,
  input  logic                   clear_i,
  input  logic                   write_i,
  input  logic [INDEX_WIDTH-1:0] index_i,
  input  logic [DATA_WIDTH-1:0]  data_i,
  output logic [BLOCK_BITS-1:0]  block_o
);

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      block_o <= '0;
    end else if (write_i) begin
      for (int i = 0; i < BLOCK_BITS / DATA_WIDTH; i++) begin
        if (index_i == INDEX_WIDTH'(i)) block_o[i*DATA_WIDTH+:DATA_WIDTH] <= data_i;
      end
    end
  end

endmodule
