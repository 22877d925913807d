// The `cipher` as words: the key at 0, the block at 16, the result at 24. A write to 32 starts it,
// and bit 0 there reads high while it is busy.
module register_file (
  input  logic        clk,
  input  logic        rst_n,
  input  logic        write,
  input  logic [5:0]  write_address,
  input  logic [31:0] write_data,
  input  logic [5:0]  read_address,
  output logic [31:0] read_data
);

  logic [191:0] operands, turned;
  logic [63:0] result;
  logic busy;

  for (genvar i = 0; i < 24; i++) assign turned[8*i+:8] = operands[8*(23-i)+:8];

  cipher u_cipher (
    .clk, .rst_n, .test_mode(1'b0), .go(write && write_address == 32),
    .k(turned[191:64]), .pt(turned[63:0]), .busy, .finished(), .ct(result)
  );

  always_ff @(posedge clk)
    for (int i = 0; i < 6; i++)
      if (write && write_address == 6'(4 * i)) operands[32*i+:32] <= write_data;

  logic [31:0] half;
  assign half = read_address[2] ? result[31:0] : result[63:32];
  assign read_data = read_address[5] ? 32'(busy) : {half[7:0], half[15:8], half[23:16], half[31:24]};

endmodule
