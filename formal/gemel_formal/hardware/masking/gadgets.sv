// Both gadgets at work: the serial adder, on the two bits of a secret, with its carry fed back.
module gadgets (
  input  logic       clock, random_valid,
  input  logic [1:0] key, key_mask,
  input  logic [2:0] random,
  output logic       random_ready,
  output logic [1:0] sum
);

  logic carrying_q;
  always_ff @(posedge clock) carrying_q <= carrying_q ^ random_valid;
  assign random_ready = 1'b1;

  gemel_masked_adder u_adder (
    .clk_i   (clock),
    .clear_i (1'b0),
    .take_i  (random_valid && !carrying_q),
    .carry_i (random_valid && carrying_q),
    .random_i(random),
    .a_i     ({key_mask[0], key[0]}),
    .b_i     ({key_mask[1], key[1]}),
    .sum_o   (sum)
  );

endmodule
