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
    .held_key   (dut.u_sponge.u_encoder.g_share[0].key_q ^ dut.u_sponge.u_encoder.g_share[1].key_q),
    .header_byte(dut.u_sponge.u_encoder.byte_o[0] ^ dut.u_sponge.u_encoder.byte_o[1]),
    .block      (dut.u_permute.block_i ^ dut.u_permute.block_mask_i),
    .result     (dut.u_permute.state_o ^ dut.u_permute.state_mask_o),
    .starved    (random_ready_o && !random_valid_i),
    .*
  );

  `CHECK(takes_random_words_while_it_permutes, random_ready_o == !dut.u_permute.idle_o &&
                                               dut.u_permute.random_valid_i == random_valid_i)

  // A beat is written to share 0 alone, so the mask must be zero wherever one can go.
  `LEMMA(mask_is_only_in_the_header, u_monitor.header_due || (u_monitor.complete_q && !u_monitor.final_q) ||
                                     dut.u_permute.block_mask_i == '0)
  `LEMMA(key_starts_its_block, !u_monitor.header_due || u_monitor.complete_q ||
                               u_monitor.place_q <= u_monitor.u_header.offset_q)

endmodule
