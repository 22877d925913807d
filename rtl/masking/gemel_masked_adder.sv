// Adds two numbers in two shares, from the lowest bit up, in two steps a bit:
//
//   take_i    sum_o counts, and the operands' bits are taken
//   carry_i   the carry becomes c ^ ((a ^ c) & (b ^ c)), which is the majority of the three
//
// Each step is allowed only on an edge where random_i is fresh.
module gemel_masked_adder (
  input  logic       clk_i,
  input  logic       clear_i,   // zeroes every register, and so starts the next number
  input  logic       take_i,
  input  logic       carry_i,
  input  logic [2:0] random_i,  // several adders may have the same bits 1:0, but not bit 2
  input  logic [1:0] a_i,       // each of these three is the two shares of one bit
  input  logic [1:0] b_i,
  output logic [1:0] sum_o
);

  logic [1:0] carry, x, y;

  gemel_masked_refresh #(
    .WIDTH(2)
  ) u_refresh (
    .clk_i,
    .clear_i,
    .load_i  (take_i),
    .random_i(random_i[1:0]),
    .value_i ({b_i[1] ^ carry[1], a_i[1] ^ carry[1], b_i[0] ^ carry[0], a_i[0] ^ carry[0]}),
    .value_o ({y[1], x[1], y[0], x[0]})
  );

  gemel_masked_and u_and (
    .clk_i,
    .clear_i,
    .load_i  (carry_i),
    .random_i(random_i[2]),
    .a_i     (x),
    .b_i     (y),
    .c_i     (carry),
    .add_i   (1'b0),
    .addend_i(2'b00),
    .value_o (carry)
  );

  assign sum_o = a_i ^ b_i ^ carry;

endmodule
