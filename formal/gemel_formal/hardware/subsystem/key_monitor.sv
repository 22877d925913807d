`include "checks.svh"

// The two keys of docs/subsystem.md: what each is, what it may do, and who may change that.
module key_monitor import gemel_checker_pkg::*; #(
  parameter int MASKED
) (
  input  logic              aclk, aresetn, started,
  input  logic              key_valid_i,
  input  logic [383:0]      key_i, key_mask_i,
  input  logic [4:0]        key_uses_i,

  input  logic              sets, claimed_q,  // sets: a whole word is written between jobs
  input  logic [11:0]       offset,
  input  logic [31:0]       data,
  output logic              key_is_set,       // and it is taken here

  input  logic              refreshes,
  input  logic [804:0]      random,

  // By their numbers in CONFIG. A key's first share is its value XOR its mask.
  output logic [2:1][383:0] values, masks_q,
  output logic [2:1][4:0]   uses_q,
  output logic              locked_q
);

  localparam int Port = 1, Loaded = 2, Secure = 4;

  logic has_port_q, is_whole, is_word, is_mask;
  logic [2:1] may_change, is_narrower, sets_uses;
  logic [383:0] port_q, loaded_q;
  logic [11:0] has_word_q, has_mask_q;
  logic [3:0] word;

  assign word     = offset[5:2];
  assign is_word  = sets && offset >= LoadedKey && offset < LoadedKey + 48 && !locked_q && may_change[Loaded];
  assign is_mask  = sets && offset >= LoadedMask && offset < LoadedMask + 48 && !locked_q && may_change[Loaded] &&
                    MASKED != 0;
  assign is_whole = &has_word_q && (&has_mask_q || MASKED == 0);

  for (genvar k = Port; k <= Loaded; k++) begin : g_key
    assign may_change[k]  = claimed_q || !uses_q[k][Secure];
    assign is_narrower[k] = data[3:0] == '0 || ((data[3:0] | uses_q[k][3:0]) == uses_q[k][3:0] &&
                                                data[Secure] >= uses_q[k][Secure]);
    assign sets_uses[k]   = sets && may_change[k] && (claimed_q || !data[Secure]) &&
        (k == Port ? offset == PortUses && data < 32 && is_narrower[k]
                   : offset == LoadedUses && data < 64 && (is_whole || is_narrower[k]));
  end

  assign key_is_set = is_word || is_mask || sets_uses != '0;
  assign values     = {loaded_q ^ masks_q[Loaded], port_q};

  always_ff @(posedge aclk) begin
    if (refreshes) masks_q[Port] <= masks_q[Port] ^ random[383:0];
    if (refreshes && uses_q[Loaded][3:0] != '0) begin
      {loaded_q, masks_q[Loaded]} <= {loaded_q, masks_q[Loaded]} ^ {2{random[767:384]}};
    end
    if (key_valid_i && !has_port_q) begin
      {has_port_q, port_q, uses_q[Port]} <= {1'b1, key_i ^ key_mask_i, key_uses_i};
      masks_q[Port] <= MASKED != 0 ? key_mask_i : '0;
    end
    for (int w = 0; w < 12; w++) begin
      if (is_word && word == 4'(w)) {has_word_q[w], loaded_q[32*w+:32]} <= {1'b1, data};
      if (is_mask && word == 4'(w)) {has_mask_q[w], masks_q[Loaded][32*w+:32]} <= {1'b1, data};
    end
    if (is_word || is_mask) uses_q[Loaded][3:0] <= '0;
    if (sets_uses[Port]) begin
      {has_port_q, uses_q[Port]} <= {1'b1, data[4:0]};
      if (data[3:0] == '0) {port_q, masks_q[Port]} <= '0;
    end
    if (sets_uses[Loaded]) begin
      {locked_q, uses_q[Loaded], has_word_q, has_mask_q} <= {locked_q || data[5], data[4:0], 24'd0};
      if (data[3:0] == '0) {loaded_q, masks_q[Loaded]} <= '0;
    end
    if (!aresetn) {has_port_q, port_q, loaded_q, masks_q, uses_q, locked_q, has_word_q, has_mask_q} <= '0;
  end

  `CHECK(no_key_has_no_use, has_port_q || uses_q[Port] == '0)
  `CHECK(a_mixed_key_has_no_use, {has_word_q, has_mask_q} == '0 || (uses_q[Loaded][3:0] == '0 && !locked_q))
  `CHECK(masks_are_built_in, MASKED != 0 || {masks_q, has_mask_q} == '0)

endmodule
