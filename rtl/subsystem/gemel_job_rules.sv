// Whether the subsystem has the job that CONFIG describes, and which use of a key that job is.
module gemel_job_rules (
  input  logic [31:0] capabilities_i,
  input  logic [15:0] config_i,
  input  logic [31:0] output_bits_i,

  output logic        is_legal_o,
  output logic [3:0]  use_o,          // one bit of PORT_USES, or none for a job with no such key
  output logic [8:0]  block_bytes_o,  // of HMAC's hash
  output logic [6:0]  tag_bytes_o     // of an HMAC, or of a KMAC that is verified
);

  logic [3:0] core, mode;
  logic [1:0] key;
  logic is_hmac, verifies, has_state, has_key, is_lsh512, is_sha3, is_hight, is_kmac, is_present;

  assign core      = config_i[gemel_accel_pkg::ConfigCoreShift+:4];
  assign mode      = config_i[gemel_accel_pkg::ConfigModeShift+:4];
  assign key       = config_i[gemel_subsystem_pkg::ConfigKeyShift+:2];
  assign is_hmac   = config_i[gemel_subsystem_pkg::ConfigHmacShift];
  assign verifies  = config_i[gemel_subsystem_pkg::ConfigVerifyShift];
  assign has_state = config_i[gemel_accel_pkg::ConfigSaveShift] ||
                     config_i[gemel_accel_pkg::ConfigRestoreShift];
  assign has_key   = key != 2'(gemel_subsystem_pkg::KeyNone);

  // A core's number is also its bit in CAPABILITIES.
  assign is_lsh512  = core == 4'(gemel_accel_pkg::CoreLsh512);
  assign is_sha3    = core == 4'(gemel_accel_pkg::CoreSha3);
  assign is_hight   = core == 4'(gemel_accel_pkg::CoreHight);
  assign is_kmac    = core == 4'(gemel_subsystem_pkg::CapabilitiesKmacShift);
  assign is_present = !core[3] && capabilities_i[{1'b0, core}];

  logic is_digest, is_checkable, is_cshake, hmac_is_legal, kmac_is_legal, hight_is_legal;
  logic [15:0] hight_modes;

  always_comb begin
    block_bytes_o = is_lsh512 ? 9'd256 : 9'd128;
    tag_bytes_o   = 7'(output_bits_i >> 3);
    is_digest     = output_bits_i == 224 || output_bits_i == 256 ||
                    (is_lsh512 && (output_bits_i == 384 || output_bits_i == 512));
    if (is_sha3) begin
      tag_bytes_o   = mode == 4'd0 ? 7'd28 : 7'd16 * (7'(mode) + 7'd1);
      block_bytes_o = 9'd200 - {1'b0, tag_bytes_o, 1'b0};
      is_digest     = mode <= 4'(gemel_accel_pkg::ModeSha3_512);
    end
  end

  // A short tag could be guessed, and one that is the start of a longer one could then be extended
  // a byte at a time. So an HMAC is checked whole, and KMACXOF not at all.
  assign is_checkable = (mode == gemel_kmac_pkg::Kmac128 || mode == gemel_kmac_pkg::Kmac256) &&
                        output_bits_i >= 128 && output_bits_i <= 512 && output_bits_i[2:0] == '0;
  assign is_cshake    = mode == gemel_kmac_pkg::Cshake128 || mode == gemel_kmac_pkg::Cshake256;
  assign hight_modes  = 16'(capabilities_i[gemel_accel_pkg::CapabilitiesHightModesShift+:8]);

  assign hmac_is_legal  = capabilities_i[gemel_subsystem_pkg::CapabilitiesHmacShift] &&
                          !is_kmac && !is_hight && has_key && is_digest;
  assign kmac_is_legal  = (mode <= gemel_kmac_pkg::KmacXof128 || mode == gemel_kmac_pkg::KmacXof256) &&
                          has_key != is_cshake && (!verifies || is_checkable);
  assign hight_is_legal = hight_modes[mode] && !verifies;

  // A hash's state stands for the key that went into it, so only a plain hash may save or restore.
  assign is_legal_o = is_present && key != '1 &&
                      (is_hmac ? hmac_is_legal && !has_state :
                       is_kmac ? kmac_is_legal && !has_state :
                       is_hight ? hight_is_legal && !has_state : !has_key && !verifies);

  // CTR runs the cipher forwards in both directions, so whoever may use it can encrypt.
  logic inverts, unused_stream;

  assign inverts = config_i[gemel_accel_pkg::ConfigDecryptShift] &&
                   mode != 4'(gemel_accel_pkg::ModeCtr);
  assign unused_stream = config_i[gemel_accel_pkg::ConfigStreamShift];

  assign use_o[gemel_subsystem_pkg::PortUsesSignShift]    = has_key && !is_hight && !verifies;
  assign use_o[gemel_subsystem_pkg::PortUsesVerifyShift]  = has_key && !is_hight && verifies;
  assign use_o[gemel_subsystem_pkg::PortUsesEncryptShift] = has_key && is_hight && !inverts;
  assign use_o[gemel_subsystem_pkg::PortUsesDecryptShift] = has_key && is_hight && inverts;

endmodule
