// One of the three tiny cores, by its number in CAPABILITIES, with the settings of them all.
module gemel_tiny_core #(
  parameter int CORE = 0
) (
  input  logic         aclk,
  input  logic         aresetn,
  input  logic         abort_i,
  output logic         idle_o,

  input  logic         cfg_valid_i,
  output logic         cfg_ready_o,
  input  logic [9:0]   lsh_bits_i,
  input  logic [3:0]   sha3_mode_i,
  input  logic [2:0]   hight_mode_i,
  input  logic         cfg_restore_i,
  input  logic         cfg_save_i,
  input  logic         cfg_decrypt_i,
  input  logic [127:0] cfg_key_i,

  input  logic         s_axis_tvalid,
  output logic         s_axis_tready,
  input  logic [7:0]   s_axis_tdata,
  input  logic         s_axis_tkeep,
  input  logic         s_axis_tlast,
  input  logic [2:0]   s_axis_tuser,

  output logic         m_axis_tvalid,
  input  logic         m_axis_tready,
  output logic [7:0]   m_axis_tdata,
  output logic         m_axis_tkeep,
  output logic         m_axis_tlast,
  output logic         m_axis_tuser
);

  if (CORE == gemel_accel_pkg::CoreLsh256) begin : g_lsh
    gemel_lsh_tiny u_core (.cfg_output_bits_i(lsh_bits_i), .*);
  end else if (CORE == gemel_accel_pkg::CoreSha3) begin : g_sha3
    gemel_sha3_tiny u_core (.cfg_mode_i(sha3_mode_i), .cfg_output_bits_i(32'd0), .*);
  end else if (CORE == gemel_accel_pkg::CoreHight) begin : g_hight
    gemel_hight_tiny u_core (.cfg_mode_i(hight_mode_i), .cfg_iv_i(64'd0), .*);
  end else begin : g_bad_core
    $fatal(1, "CORE must be one that has a tiny form");
  end

  logic unused_by_this_core;
  assign unused_by_this_core =
      ^{lsh_bits_i, sha3_mode_i, hight_mode_i, cfg_restore_i, cfg_save_i, cfg_decrypt_i, cfg_key_i};

endmodule
