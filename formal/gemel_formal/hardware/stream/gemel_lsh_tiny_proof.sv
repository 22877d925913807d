`include "checks.svh"

// gemel_lsh_tiny pads as KS X 3262 does, and asks its primitive for the configured length.
module gemel_lsh_tiny_proof #(
  parameter int DATA_WIDTH,
  parameter int WORD_WIDTH
) (
  input logic aclk
);

  `include "ports.svh"
  logic [9:0] cfg_output_bits_i, bits_q;
  logic cfg_restore_i, cfg_save_i, open;

  gemel_lsh_tiny dut (.*);

  serial_hash_monitor #(.KECCAK(0), .SUFFIX(8'b1), .SUFFIX_BITS(1)) u_monitor (
    .cfg_illegal(!(cfg_output_bits_i inside {224, 256}) || cfg_restore_i || cfg_save_i),
    .*
  );

  always_ff @(posedge aclk) if (cfg_valid_i && cfg_ready_o) bits_q <= cfg_output_bits_i;

  `CHECK(knows_the_variant, !open || `PRIMITIVE.short == (bits_q == 224))

endmodule
