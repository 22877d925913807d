// One round of Keccak-p, combinational. Lane (x, y) is word x + 5y of the state.
module gemel_keccak_round #(
  parameter  int STATE_WIDTH = 1600,
  localparam int W           = STATE_WIDTH / 25
) (
  input  logic [STATE_WIDTH-1:0] state_i,
  input  logic [W-1:0]           constant_i,  // iota's round constant
  // Low makes state_o zero. The gate fills a spare input of theta's LUT, and spares the caller a
  // multiplexer on every bit.
  input  logic                   enable_i,
  output logic [STATE_WIDTH-1:0] state_o
);

  function automatic logic [W-1:0] rotl(logic [W-1:0] lane, int amount);
    return (lane << amount) | (lane >> (W - amount));
  endfunction

  logic [5*W-1:0] parity;
  logic [W-1:0] moved[25];

  assign parity = state_i[0*W+:5*W] ^ state_i[5*W+:5*W] ^ state_i[10*W+:5*W] ^
                  state_i[15*W+:5*W] ^ state_i[20*W+:5*W];

  for (genvar y = 0; y < 5; y++) begin : g_plane
    for (genvar x = 0; x < 5; x++) begin : g_lane
      localparam int Lane = x + 5 * y;
      localparam int Rho = gemel_keccak_pkg::rho_offset(Lane) % W;
      localparam int Pi = y + 5 * ((2 * x + 3 * y) % 5);

      logic [W-1:0] theta, chi;

      assign theta = state_i[Lane*W+:W] ^ parity[(x+4)%5*W+:W] ^ rotl(parity[(x+1)%5*W+:W], 1);
      assign moved[Pi] = enable_i ? rotl(theta, Rho) : '0;
      assign chi = moved[Lane] ^ (~moved[(x+1)%5+5*y] & moved[(x+2)%5+5*y]);
      assign state_o[Lane*W+:W] = Lane == 0 && enable_i ? chi ^ constant_i : chi;
    end
  end

endmodule
