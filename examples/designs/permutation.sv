// Keccak-f[200] as a memory of 25 bytes. It has no done: the result is there 19 cycles after `run`.
module permutation (
  input  logic       clock,
  input  logic       reset,
  input  logic       write,
  input  logic [4:0] address,
  input  logic [7:0] write_data,
  output logic [7:0] read_data,  // a cycle after its address
  input  logic       run
);

  logic [199:0] lanes, next;
  logic [4:0] number;

  keccak_round u_round (.*);

  always_ff @(posedge clock) begin
    if (reset) number <= 18;
    else if (run) number <= 0;
    else if (number != 18) number <= number + 1'b1;

    if (number != 18) lanes <= next;
    for (int i = 0; i < 25; i++) begin
      if (address == 5'(i)) read_data <= lanes[8*i+:8];
      if (address == 5'(i) && write) lanes[8*i+:8] <= write_data;
    end
  end

endmodule
