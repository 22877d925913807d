// theta, rho and pi, combinational. They are linear, so each share of a state takes them alone.
module gemel_keccak_linear #(
  parameter  int STATE_WIDTH = 1600,
  localparam int W           = STATE_WIDTH / 25
) (
  input  logic [STATE_WIDTH-1:0] state_i,
  output logic [STATE_WIDTH-1:0] state_o
);

  function automatic logic [W-1:0] rotl(logic [W-1:0] lane, int amount);
    return (lane << amount) | (lane >> (W - amount));
  endfunction

  logic [5*W-1:0] parity;

  assign parity = state_i[0*W+:5*W] ^ state_i[5*W+:5*W] ^ state_i[10*W+:5*W] ^
                  state_i[15*W+:5*W] ^ state_i[20*W+:5*W];

  for (genvar x = 0; x < 5; x++) begin : g_sheet
    logic [W-1:0] effect;
    assign effect = parity[(x+4)%5*W+:W] ^ rotl(parity[(x+1)%5*W+:W], 1);

    for (genvar y = 0; y < 5; y++) begin : g_lane
      localparam int Rho = gemel_keccak_pkg::rho_offset(x + 5 * y) % W;
      localparam int Pi = y + 5 * ((2 * x + 3 * y) % 5);

      assign state_o[Pi*W+:W] = rotl(state_i[(x+5*y)*W+:W] ^ effect, Rho);
    end
  end

endmodule
