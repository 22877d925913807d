// Keccak-f[200] in two shares. A round's first cycle has the linear steps, and its second has chi,
// whose products across the shares are blinded. It shows the function only, and is not glitch-safe.
module masked (
  input  logic         clk,
  input  logic         rst,
  input  logic         start,
  input  logic [199:0] state_a, state_b,
  input  logic [199:0] random,
  output logic         done,
  output logic [199:0] result_a, result_b
);

  localparam logic [0:25*3-1] Offsets = {
    15'o01643, 15'o44674, 15'o32317, 15'o15750, 15'o22506
  };
  localparam logic [0:18*8-1] Constants = 144'h01828a008b0181098a88090a8b8b89030280;

  function automatic logic [7:0] rotate(input logic [7:0] lane, input logic [2:0] places);
    return lane << places | lane >> 8 - places;
  endfunction

  function automatic logic [199:0] linear(input logic [199:0] a);
    logic [39:0] parity;
    parity = a[39:0] ^ a[79:40] ^ a[119:80] ^ a[159:120] ^ a[199:160];
    for (int i = 0; i < 25; i++) begin
      linear[8*(i/5+5*((2*i+3*(i/5))%5))+:8] = rotate(
        a[8*i+:8] ^ parity[8*((i+4)%5)+:8] ^ rotate(parity[8*((i+1)%5)+:8], 1), Offsets[3*i+:3]);
    end
  endfunction

  // Each lane's neighbour, so many places along its row.
  function automatic logic [199:0] along(input logic [199:0] a, input int places);
    for (int i = 0; i < 25; i++) along[8*i+:8] = a[8*(i-i%5+(i+places)%5)+:8];
  endfunction

  logic [199:0] a, b;
  logic [5:0] step;

  assign {result_a, result_b} = {a, b};

  always_ff @(posedge clk) begin
    step <= rst ? 6'd36 : start ? 6'd0 : step + 6'(step != 36);
    done <= !rst && step == 35;
    if (start) begin
      {a, b} <= {state_a, state_b};
    end else if (step[0]) begin
      a <= a ^ ~along(a, 1) & along(a, 2) ^ (~along(a, 1) & along(b, 2) ^ random)
             ^ 200'(Constants[8*step[5:1]+:8]);
      b <= b ^ along(b, 1) & along(b, 2) ^ (along(b, 1) & along(a, 2) ^ random);
    end else if (step != 36) begin
      {a, b} <= {linear(a), linear(b)};
    end
  end

endmodule
