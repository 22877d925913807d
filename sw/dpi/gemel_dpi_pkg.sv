// Gemel's golden model for a SystemVerilog bench. docs/golden-model.md says how to link it.
//
// An array's first byte has the lowest index. A call uses as many leading bytes as its lengths say,
// so one fixed array serves for messages of any length. Each returns 0, or else a status for
// gemel_status_text, and then leaves its output as it was.
package gemel_dpi_pkg;

  typedef enum int {
    Encrypt,
    Decrypt
  } direction_e;

  typedef enum int {
    Ecb,
    Cbc,
    Cfb1,
    Cfb8,
    Cfb32,
    Cfb64,
    Ofb,
    Ctr
  } hight_mode_e;

  import "DPI-C" function string gemel_status_text(int status);

  // ---- Hashes. A partial byte has LSH's bits at its top, and Keccak's at its bottom.

  // word_bits is 32 for LSH-256, and 64 for LSH-512.
  import "DPI-C" function int gemel_dpi_lsh(
    int unsigned word_bits, digest_bits,
    input byte unsigned message[], input int unsigned message_bits,
    inout byte unsigned digest[]
  );

  import "DPI-C" function int gemel_dpi_sha3(
    int unsigned digest_bits,
    input byte unsigned message[], input int unsigned message_bits,
    inout byte unsigned digest[]
  );

  import "DPI-C" function int gemel_dpi_keccak256(
    input byte unsigned message[], input int unsigned message_bits,
    inout byte unsigned digest[]
  );

  import "DPI-C" function int gemel_dpi_shake(
    int unsigned security_bits,
    input byte unsigned message[], input int unsigned message_bits,
    inout byte unsigned result[], input int unsigned result_bytes
  );

  import "DPI-C" function int gemel_dpi_cshake(
    int unsigned security_bits,
    input byte unsigned name[], input int unsigned name_bytes,
    input byte unsigned custom[], input int unsigned custom_bytes,
    input byte unsigned message[], input int unsigned message_bits,
    inout byte unsigned result[], input int unsigned result_bytes
  );

  // ---- Tags

  import "DPI-C" function int gemel_dpi_kmac(
    int unsigned security_bits, bit is_xof,
    input byte unsigned key[], input int unsigned key_bytes,
    input byte unsigned custom[], input int unsigned custom_bytes,
    input byte unsigned message[], input int unsigned message_bits,
    inout byte unsigned tag[], input int unsigned tag_bytes
  );

  import "DPI-C" function int gemel_dpi_lsh_hmac(
    int unsigned word_bits, digest_bits,
    input byte unsigned key[], input int unsigned key_bytes,
    input byte unsigned message[], input int unsigned message_bytes,
    inout byte unsigned tag[], input int unsigned tag_bytes
  );

  import "DPI-C" function int gemel_dpi_sha3_hmac(
    int unsigned digest_bits,
    input byte unsigned key[], input int unsigned key_bytes,
    input byte unsigned message[], input int unsigned message_bytes,
    inout byte unsigned tag[], input int unsigned tag_bytes
  );

  // ---- HIGHT. A packed vector has byte 0 in bits 7:0, as on the cores' ports.

  import "DPI-C" function int gemel_dpi_hight(
    hight_mode_e mode, direction_e direction, bit [127:0] key, bit [63:0] iv,
    input byte unsigned message[], input int unsigned message_bytes,
    inout byte unsigned result[]
  );

  import "DPI-C" function int gemel_dpi_hight_cmac(
    bit [127:0] key,
    input byte unsigned message[], input int unsigned message_bytes,
    inout byte unsigned tag[], input int unsigned tag_bytes
  );

  // ---- Primitives and steps, straight from gemel/golden.h. A narrower value takes the low bits.

  import "DPI-C" function int gemel_golden_hight_round(
    direction_e direction, int unsigned round, bit [63:0] state, bit [31:0] subkeys,
    output bit [63:0] result
  );

  import "DPI-C" function int gemel_golden_hight_block(
    direction_e direction, bit [127:0] key, bit [63:0] block, output bit [63:0] result
  );

  import "DPI-C" function int gemel_golden_lsh_step(
    int unsigned word_bits, step, bit [1023:0] state, message, inout bit [1023:0] result
  );

  import "DPI-C" function int gemel_golden_lsh_compress(
    int unsigned word_bits, bit [1023:0] cv, bit [2047:0] block, inout bit [1023:0] result
  );

  import "DPI-C" function int gemel_golden_keccak_round(
    int unsigned width_bits, int round, bit [1599:0] state, inout bit [1599:0] result
  );

  import "DPI-C" function int gemel_golden_keccak_p(
    int unsigned width_bits, rounds, bit [1599:0] state, inout bit [1599:0] result
  );

endpackage
