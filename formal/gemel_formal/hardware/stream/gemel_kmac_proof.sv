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
    .held_key   (dut.u_sponge.u_encoder.g_share[0].key_q),
    .header_byte(dut.u_sponge.u_encoder.byte_o[0]),
    .block      (dut.u_permute.block_i),
    .result     (dut.u_permute.state_o),
    .starved    (1'b0),
    .*
  );

  `CHECK(every_request_permutes, dut.u_permute.permute_i)

endmodule
