// A stand-in for your own design: one of HIGHT's first 31 encryption rounds.
module my_hight_round (
    input  logic [7:0][7:0] state_i,
    input  logic [3:0][7:0] subkeys_i,
    output logic [7:0][7:0] state_o
);
  function automatic logic [7:0] rotl(logic [7:0] x, int n);
    rotl = (x << n) | (x >> (8 - n));
  endfunction

  function automatic logic [7:0] f0(logic [7:0] x);
    f0 = rotl(x, 1) ^ rotl(x, 2) ^ rotl(x, 7);
  endfunction

  function automatic logic [7:0] f1(logic [7:0] x);
    f1 = rotl(x, 3) ^ rotl(x, 4) ^ rotl(x, 6);
  endfunction

  logic [7:0][7:0] mixed;

  always_comb begin
    mixed    = state_i;
    mixed[1] = state_i[1] + (f1(state_i[0]) ^ subkeys_i[0]);
    mixed[3] = state_i[3] ^ (f0(state_i[2]) + subkeys_i[1]);
    mixed[5] = state_i[5] + (f1(state_i[4]) ^ subkeys_i[2]);
    mixed[7] = state_i[7] ^ (f0(state_i[6]) + subkeys_i[3]);
  end

  assign state_o = {mixed[6:0], mixed[7]};
endmodule
