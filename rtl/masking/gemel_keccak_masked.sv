// gemel_keccak_permute with its block and its state in two shares: each is the XOR of two ports.
// Every request permutes.
//
// A round has three steps: the linear part, chi on half of the state, and chi on the other half.
// Each takes a cycle in which random_valid_i is high, so Keccak-f[1600] takes 72 of those.
module gemel_keccak_masked #(
  parameter  int STATE_WIDTH = 1600,  // 200, 400, 800 or 1600
  localparam int Half        = STATE_WIDTH / 2
) (
  input  logic                   clk_i,
  input  logic                   clear_i,

  input  logic                   valid_i,
  output logic                   ready_o,
  input  logic                   absorb_i,
  input  logic [STATE_WIDTH-1:0] block_i,
  input  logic [STATE_WIDTH-1:0] block_mask_i,

  input  logic                   random_valid_i,
  output logic                   random_ready_o,
  input  logic [Half+4:0]        random_i,  // a bit for each AND, then one for each sheet

  output logic                   idle_o,
  output logic [STATE_WIDTH-1:0] state_o,
  output logic [STATE_WIDTH-1:0] state_mask_o
);

  localparam int W = STATE_WIDTH / 25;
  localparam int Rounds = gemel_keccak_pkg::full_rounds(STATE_WIDTH);

  if (STATE_WIDTH != 200 && STATE_WIDTH != 400 && STATE_WIDTH != 800 && STATE_WIDTH != 1600)
  begin : g_bad_state_width
    $fatal(1, "STATE_WIDTH must be 200, 400, 800 or 1600");
  end

  // ---- Control

  logic busy_q, in_chi_q, half_q, step, absorb;
  logic [4:0] round_q;

  assign step           = busy_q && random_valid_i;
  assign ready_o        = !busy_q || (step && half_q && round_q == 5'(Rounds - 1));
  assign absorb         = valid_i && ready_o && absorb_i;
  assign random_ready_o = busy_q;
  assign idle_o         = !busy_q;

  always_ff @(posedge clk_i) begin
    if (clear_i || ready_o) begin
      busy_q   <= !clear_i && valid_i;
      in_chi_q <= 1'b0;
      half_q   <= 1'b0;
      round_q  <= '0;
    end else if (step) begin
      in_chi_q <= !half_q;
      half_q   <= in_chi_q && !half_q;
      round_q  <= round_q + 5'(half_q);
    end
  end

  logic [W-1:0] constants[32];

  for (genvar r = 0; r < 32; r++) begin : g_constant
    localparam logic [63:0] Constant = gemel_keccak_pkg::round_constant(r % Rounds);
    assign constants[r] = Constant[W-1:0];
  end

  // ---- The linear part. chi only ever multiplies bits of different sheets, so one random bit
  // refreshes a whole sheet.

  logic [1:0][STATE_WIDTH-1:0] state, linear, moved;
  logic [5*W-1:0] plane_random;

  for (genvar s = 0; s < 2; s++) begin : g_share
    gemel_keccak_linear #(
      .STATE_WIDTH(STATE_WIDTH)
    ) u_linear (
      .state_i(state[s]),
      .state_o(linear[s])
    );
  end

  for (genvar x = 0; x < 5; x++) begin : g_sheet
    assign plane_random[x*W+:W] = {W{random_i[Half+x]}};
  end

  gemel_masked_refresh #(
    .WIDTH(STATE_WIDTH)
  ) u_refresh (
    .clk_i,
    .clear_i,
    .load_i  (step && !in_chi_q),
    .random_i({5{plane_random}}),
    .value_i (linear),
    .value_o (moved)
  );

  // ---- chi and iota, as (a & b) ^ c. A NOT or a constant goes into share 0 alone.

  logic [1:0][STATE_WIDTH-1:0] a, b, c, block;

  for (genvar y = 0; y < 5; y++) begin : g_plane
    for (genvar x = 0; x < 5; x++) begin : g_lane
      localparam int Lane = (x + 5 * y) * W;
      localparam int Next = ((x + 1) % 5 + 5 * y) * W;
      localparam int AfterNext = ((x + 2) % 5 + 5 * y) * W;

      assign {a[1][Lane+:W], a[0][Lane+:W]} = {moved[1][Next+:W], ~moved[0][Next+:W]};
      assign {b[1][Lane+:W], b[0][Lane+:W]} = {moved[1][AfterNext+:W], moved[0][AfterNext+:W]};
    end
  end

  // The upper half is still loading in a permutation's last cycle, so a block then joins it in c.
  assign block = {block_mask_i, block_i};
  assign c = {moved[1], moved[0] ^ STATE_WIDTH'(constants[round_q])} ^
             (block & {2{{Half{absorb}}, Half'(0)}});

  for (genvar h = 0; h < 2; h++) begin : g_half
    gemel_masked_and #(
      .WIDTH(Half)
    ) u_and (
      .clk_i,
      .clear_i,
      .load_i  (step && in_chi_q && half_q == 1'(h)),
      .random_i(random_i[Half-1:0]),
      .a_i     ({a[1][h*Half+:Half], a[0][h*Half+:Half]}),
      .b_i     ({b[1][h*Half+:Half], b[0][h*Half+:Half]}),
      .c_i     ({c[1][h*Half+:Half], c[0][h*Half+:Half]}),
      .add_i   (absorb),
      .addend_i({block[1][h*Half+:Half], block[0][h*Half+:Half]}),
      .value_o ({state[1][h*Half+:Half], state[0][h*Half+:Half]})
    );
  end

  assign {state_mask_o, state_o} = state;

endmodule
