`include "checks.svh"

// gemel_kmac asks its permutation for exactly the sponge of SP 800-185.
module gemel_kmac_proof #(
  parameter int DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES
) (
  input logic aclk
);

  `include "ports.svh"
  `include "kmac_settings.svh"

  gemel_kmac #(DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES) dut (.*);

  kmac_monitor #(1, DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES) u_monitor (
    .cfg_key    (cfg_key_i),
    .block      (`PRIMITIVE.block_i),
    .result     (`PRIMITIVE.state_o),
    .starved    (1'b0),
    .*
  );

  `CHECK(every_request_permutes, `PRIMITIVE.permute_i)

endmodule
