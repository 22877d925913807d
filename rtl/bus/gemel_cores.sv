// Any choice of the cores behind one pair of stream ports, one job at a time.
//
// Nothing selects among them. A core that has not been configured takes no beat and drives zeros,
// so the input goes to all and the outputs are ORed.
module gemel_cores #(
  parameter int DATA_WIDTH        = 32,
  parameter int LSH256            = 1,
  parameter int LSH512            = 1,
  parameter int SHA3              = 1,
  parameter int HIGHT             = 1,
  parameter int LSH_MIX_UNITS     = 8,
  parameter int LSH_DOUBLE_BUFFER = 1,
  parameter int SHA3_MODES        = 'h7f,
  parameter int HIGHT_MODES       = 'b111,
  parameter int HIGHT_PIPELINED   = 0,
  parameter int SAVE_STATE        = 0,
  parameter int TINY              = 0   // bit c: core c is the tiny one
) (
  input  logic                    aclk,
  input  logic                    aresetn,
  input  logic                    abort_i,
  output logic                    idle_o,
  output logic [31:0]             capabilities_o,  // the CAPABILITIES register, without STREAMS

  input  logic                    start_i,         // one cycle, while idle_o and supported_o
  input  logic [10:0]             config_i,        // the CONFIG register, without STREAM
  output logic                    supported_o,     // config_i names a core that is here
  input  logic [31:0]             output_bits_i,
  input  logic [127:0]            key_i,
  input  logic [63:0]             iv_i,

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser
);

  if ((LSH256 | LSH512 | SHA3 | HIGHT) != 1) begin : g_bad_cores
    $fatal(1, "LSH256, LSH512, SHA3 and HIGHT must each be 0 or 1, and not all 0");
  end

  if (TINY != 0 && (DATA_WIDTH != 8 || SAVE_STATE != 0)) begin : g_bad_tiny
    $fatal(1, "TINY must be 0 unless DATA_WIDTH is 8 and SAVE_STATE is 0");
  end

  // A core's number is also its bit in CAPABILITIES.
  localparam int Cores = 4;
  localparam logic [15:0] Present = 16'(LSH256 << gemel_accel_pkg::CoreLsh256 |
                                        LSH512 << gemel_accel_pkg::CoreLsh512 |
                                        SHA3 << gemel_accel_pkg::CoreSha3 |
                                        HIGHT << gemel_accel_pkg::CoreHight);
  localparam int Sha3Modes  = TINY[gemel_accel_pkg::CoreSha3] ? 'b10 : SHA3_MODES;
  localparam int HightModes = TINY[gemel_accel_pkg::CoreHight] ? 'b1 : HIGHT_MODES;

  assign capabilities_o = 32'(Present) |
      SAVE_STATE << gemel_accel_pkg::CapabilitiesSaveStateShift |
      SHA3 * Sha3Modes << gemel_accel_pkg::CapabilitiesSha3ModesShift |
      HIGHT * HightModes << gemel_accel_pkg::CapabilitiesHightModesShift;

  logic [3:0] core, mode;
  logic decrypt, restore, save;

  assign core        = config_i[gemel_accel_pkg::ConfigCoreShift+:4];
  assign mode        = config_i[gemel_accel_pkg::ConfigModeShift+:4];
  assign decrypt     = config_i[gemel_accel_pkg::ConfigDecryptShift];
  assign restore     = config_i[gemel_accel_pkg::ConfigRestoreShift];
  assign save        = config_i[gemel_accel_pkg::ConfigSaveShift];
  assign supported_o = Present[core];

  // A setting that a core's narrower port cannot hold becomes one that the core refuses.
  logic [9:0] lsh_bits;
  logic [2:0] hight_mode;

  assign lsh_bits   = output_bits_i[31:10] == '0 ? output_bits_i[9:0] : '0;
  assign hight_mode = mode[3] || restore || save ? '1 : mode[2:0];

  logic [Cores-1:0] start, idle, in_ready, out_valid, out_last, out_error, unused_cfg_ready;
  logic [Cores-1:0][DATA_WIDTH-1:0] out_data;
  logic [Cores-1:0][DATA_WIDTH/8-1:0] out_keep;

  for (genvar c = 0; c < Cores; c++) begin : g_core
    assign start[c] = start_i && core == c;

    if (!Present[c]) begin : g_absent
      assign idle[c] = 1'b1;
      assign {in_ready[c], out_valid[c], out_last[c], out_error[c], unused_cfg_ready[c]} = '0;
      assign {out_data[c], out_keep[c]} = '0;
    end else if (TINY[c]) begin : g_tiny
      gemel_tiny_core #(
        .CORE(c)
      ) u_core (
        .idle_o       (idle[c]),
        .cfg_valid_i  (start[c]),
        .cfg_ready_o  (unused_cfg_ready[c]),
        .lsh_bits_i   (lsh_bits),
        .sha3_mode_i  (mode),
        .hight_mode_i (hight_mode),
        .cfg_restore_i(restore),
        .cfg_save_i   (save),
        .cfg_decrypt_i(decrypt),
        .cfg_key_i    (key_i),
        .s_axis_tready(in_ready[c]),
        .m_axis_tvalid(out_valid[c]),
        .m_axis_tdata (out_data[c]),
        .m_axis_tkeep (out_keep[c]),
        .m_axis_tlast (out_last[c]),
        .m_axis_tuser (out_error[c]),
        .*
      );
    end else if (c == gemel_accel_pkg::CoreSha3) begin : g_sha3
      gemel_sha3 #(
        .DATA_WIDTH(DATA_WIDTH),
        .MODES     (SHA3_MODES),
        .SAVE_STATE(SAVE_STATE)
      ) u_core (
        .aclk,
        .aresetn,
        .abort_i,
        .idle_o           (idle[c]),
        .cfg_valid_i      (start[c]),
        .cfg_ready_o      (unused_cfg_ready[c]),
        .cfg_mode_i       (mode),
        .cfg_output_bits_i(output_bits_i),
        .cfg_restore_i    (restore),
        .cfg_save_i       (save),
        .s_axis_tvalid,
        .s_axis_tready    (in_ready[c]),
        .s_axis_tdata,
        .s_axis_tkeep,
        .s_axis_tlast,
        .s_axis_tuser,
        .m_axis_tvalid    (out_valid[c]),
        .m_axis_tready,
        .m_axis_tdata     (out_data[c]),
        .m_axis_tkeep     (out_keep[c]),
        .m_axis_tlast     (out_last[c]),
        .m_axis_tuser     (out_error[c])
      );
    end else if (c == gemel_accel_pkg::CoreHight) begin : g_hight
      gemel_hight #(
        .DATA_WIDTH(DATA_WIDTH),
        .MODES     (HIGHT_MODES),
        .PIPELINED (HIGHT_PIPELINED)
      ) u_core (
        .aclk,
        .aresetn,
        .abort_i,
        .idle_o       (idle[c]),
        .cfg_valid_i  (start[c]),
        .cfg_ready_o  (unused_cfg_ready[c]),
        .cfg_mode_i   (hight_mode),
        .cfg_decrypt_i(decrypt),
        .cfg_key_i    (key_i),
        .cfg_iv_i     (iv_i),
        .s_axis_tvalid,
        .s_axis_tready(in_ready[c]),
        .s_axis_tdata,
        .s_axis_tkeep,
        .s_axis_tlast,
        .s_axis_tuser,
        .m_axis_tvalid(out_valid[c]),
        .m_axis_tready,
        .m_axis_tdata (out_data[c]),
        .m_axis_tkeep (out_keep[c]),
        .m_axis_tlast (out_last[c]),
        .m_axis_tuser (out_error[c])
      );
    end else begin : g_lsh
      gemel_lsh #(
        .DATA_WIDTH   (DATA_WIDTH),
        .WORD_WIDTH   (c == gemel_accel_pkg::CoreLsh256 ? 32 : 64),
        .MIX_UNITS    (LSH_MIX_UNITS),
        .DOUBLE_BUFFER(LSH_DOUBLE_BUFFER),
        .SAVE_STATE   (SAVE_STATE)
      ) u_core (
        .aclk,
        .aresetn,
        .abort_i,
        .idle_o           (idle[c]),
        .cfg_valid_i      (start[c]),
        .cfg_ready_o      (unused_cfg_ready[c]),
        .cfg_output_bits_i(lsh_bits),
        .cfg_restore_i    (restore),
        .cfg_save_i       (save),
        .s_axis_tvalid,
        .s_axis_tready    (in_ready[c]),
        .s_axis_tdata,
        .s_axis_tkeep,
        .s_axis_tlast,
        .s_axis_tuser,
        .m_axis_tvalid    (out_valid[c]),
        .m_axis_tready,
        .m_axis_tdata     (out_data[c]),
        .m_axis_tkeep     (out_keep[c]),
        .m_axis_tlast     (out_last[c]),
        .m_axis_tuser     (out_error[c])
      );
    end
  end

  assign idle_o        = &idle;
  assign s_axis_tready = |in_ready;
  assign m_axis_tvalid = |out_valid;
  assign m_axis_tdata  = out_data[0] | out_data[1] | out_data[2] | out_data[3];
  assign m_axis_tkeep  = out_keep[0] | out_keep[1] | out_keep[2] | out_keep[3];
  assign m_axis_tlast  = |out_last;
  assign m_axis_tuser  = |out_error;

  logic unused_by_absent_cores;
  assign unused_by_absent_cores = ^{start, decrypt, lsh_bits, hight_mode, key_i, iv_i};

endmodule
