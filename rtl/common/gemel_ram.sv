// A memory with one port of each kind, written so that synthesis makes it block RAM.
//
// A word that is being written is not read: the output holds. Block RAMs differ in what they give
// then, and synthesis would add a register for each bit to make up for it.
module gemel_ram #(
  parameter int WIDTH         = 32,
  parameter int ADDRESS_WIDTH = 7
) (
  input  logic                     clk_i,

  input  logic                     write_i,
  input  logic [ADDRESS_WIDTH-1:0] write_address_i,
  input  logic [WIDTH-1:0]         write_data_i,

  input  logic                     read_i,
  input  logic [ADDRESS_WIDTH-1:0] read_address_i,
  output logic [WIDTH-1:0]         read_data_o      // from the cycle after read_i
);

  logic [WIDTH-1:0] words_q[2**ADDRESS_WIDTH];
  logic collides;

  assign collides = write_i && write_address_i == read_address_i;

  always_ff @(posedge clk_i) begin
    if (write_i) words_q[write_address_i] <= write_data_i;
    if (read_i && !collides) read_data_o <= words_q[read_address_i];
  end

endmodule
