`include "checks.svh"

// gemel_kmac_masked asks its permutation for exactly the sponge of SP 800-185, however the key is shared.
module gemel_kmac_masked_proof #(
  parameter int DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES
) (
  input logic aclk
);

  `include "ports.svh"
  `include "kmac_settings.svh"
  logic [8*KEY_BYTES-1:0] cfg_key_mask_i;
  logic random_valid_i, random_ready_o;
  logic [804:0] random_i;

  gemel_kmac_masked #(DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES) dut (.*);

  kmac_monitor #(2, DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES) u_monitor (
    .cfg_key    (cfg_key_i ^ cfg_key_mask_i),
    .block      (`PRIMITIVE.block_i ^ `PRIMITIVE.block_mask_i),
    .result     (`PRIMITIVE.state_o ^ `PRIMITIVE.state_mask_o),
    .starved    (random_ready_o && !random_valid_i),
    .*
  );

  `CHECK(takes_random_words_while_it_permutes, random_ready_o == !`PRIMITIVE.idle_o &&
                                               `PRIMITIVE.random_valid_i == random_valid_i)

endmodule
