`include "checks.svh"

// gemel_sha3_tiny pads as FIPS 202 does for SHA3-256, and refuses all else.
module gemel_sha3_tiny_proof #(
  parameter int DATA_WIDTH,
  parameter int MODES
) (
  input logic aclk
);

  `include "ports.svh"
  logic [3:0] cfg_mode_i;
  logic [31:0] cfg_output_bits_i;
  logic cfg_restore_i, cfg_save_i;

  gemel_sha3_tiny dut (.*);

  serial_hash_monitor #(.KECCAK(1), .SUFFIX(8'b110), .SUFFIX_BITS(3)) u_monitor (
    .cfg_illegal(cfg_mode_i != 4'd1 || cfg_restore_i || cfg_save_i),
    .open       (),
    .*
  );

endmodule
