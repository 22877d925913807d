// One round of HIGHT in either direction, combinational. Byte i of a port is bits [8*i +: 8].
//
// Both directions mix first and rotate the bytes afterwards: up to encrypt, down to decrypt. The
// last round of each does not rotate, and takes mixed_o.
module gemel_hight_round (
  input  logic [63:0] state_i,
  input  logic [31:0] subkeys_i,  // SK[4r] to SK[4r+3]
  input  logic        decrypt_i,
  output logic [63:0] mixed_o,
  output logic [63:0] state_o
);

  function automatic logic [7:0] rotl(logic [7:0] x, int amount);
    return (x << amount) | (x >> (8 - amount));
  endfunction

  function automatic logic [7:0] f0(logic [7:0] x);
    return rotl(x, 1) ^ rotl(x, 2) ^ rotl(x, 7);
  endfunction

  function automatic logic [7:0] f1(logic [7:0] x);
    return rotl(x, 3) ^ rotl(x, 4) ^ rotl(x, 6);
  endfunction

  // a - b = ~(~a + b), which keeps the direction off the longer path, through F1.
  logic [7:0] invert;
  assign invert = {8{decrypt_i}};

  for (genvar half = 0; half < 2; half++) begin : g_half
    logic [7:0] x0, x1, x2, x3, k0, k1, y1, y3;

    assign {x3, x2, x1, x0} = state_i[32*half+:32];
    assign {k1, k0} = subkeys_i[16*half+:16];
    assign y1 = ((x1 ^ invert) + (f1(x0) ^ k0)) ^ invert;
    assign y3 = x3 ^ (f0(x2) + k1);
    assign mixed_o[32*half+:32] = {y3, x2, y1, x0};
  end

  assign state_o = decrypt_i ? {mixed_o[7:0], mixed_o[63:8]} : {mixed_o[55:0], mixed_o[63:56]};

endmodule
