// The cores of gemel_cores and KMAC, or with MASKED the hashes and the two masked cores, behind one
// pair of stream ports. As in gemel_cores, the input goes to all and the outputs are ORed.
module gemel_keyed_cores #(
  parameter int DATA_WIDTH        = 64,
  parameter int LSH256            = 1,
  parameter int LSH512            = 0,
  parameter int SHA3              = 1,
  parameter int HIGHT             = 1,
  parameter int KMAC              = 1,
  parameter int MASKED            = 0,
  parameter int LSH_MIX_UNITS     = 8,
  parameter int LSH_DOUBLE_BUFFER = 1,
  parameter int SHA3_MODES        = 'h7f,
  parameter int HIGHT_MODES       = 'b111,
  parameter int HIGHT_PIPELINED   = 0,
  parameter int SAVE_STATE        = 1
) (
  input  logic                    aclk,
  input  logic                    aresetn,
  output logic                    idle_o,
  output logic [31:0]             capabilities_o,

  input  logic                    start_i,         // one cycle, while idle_o, of a legal job
  input  logic [10:0]             config_i,
  input  logic [31:0]             output_bits_i,
  input  logic [MASKED:0][255:0]  key_i,           // its shares; HIGHT takes the low half
  input  logic [63:0]             iv_i,
  input  logic [255:0]            custom_i,
  input  logic [5:0]              custom_bytes_i,

  input  logic                    random_valid_i,
  output logic                    random_ready_o,
  input  logic [804:0]            random_i,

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

  localparam int Plain = 0, Kmac = 1, MaskedHight = 2;
  localparam int PlainHight = HIGHT * (1 - MASKED);
  localparam int MaskedModes = HIGHT_MODES & ~(1 << gemel_accel_pkg::ModeCbc);
  localparam logic [2:0] Present =
      {HIGHT * MASKED != 0, KMAC != 0, LSH256 + LSH512 + SHA3 + PlainHight != 0};

  logic [31:0] plain_capabilities;

  assign capabilities_o = plain_capabilities | KMAC * gemel_subsystem_pkg::CapabilitiesKmacMask |
      HIGHT * MASKED * (gemel_accel_pkg::CapabilitiesHightMask |
                        MaskedModes << gemel_accel_pkg::CapabilitiesHightModesShift);

  logic [3:0] core, mode;
  logic starts_kmac, starts_hight;

  assign core         = config_i[gemel_accel_pkg::ConfigCoreShift+:4];
  assign mode         = config_i[gemel_accel_pkg::ConfigModeShift+:4];
  assign starts_kmac  = start_i && core == 4'(gemel_subsystem_pkg::CapabilitiesKmacShift);
  assign starts_hight = start_i && core == 4'(gemel_accel_pkg::CoreHight);

  logic [2:0] idle, in_ready, out_valid, out_last, out_error, wants_random, unused_ready;
  logic [2:0][DATA_WIDTH-1:0] out_data;
  logic [2:0][DATA_WIDTH/8-1:0] out_keep;

  for (genvar c = 0; c < 3; c++) begin : g_core
    if (!Present[c]) begin : g_absent
      assign {idle[c], in_ready[c], out_valid[c], out_last[c], out_error[c]} = 5'b10000;
      assign {out_data[c], out_keep[c], unused_ready[c]} = '0;
    end
    if (!Present[c] || MASKED == 0 || c == Plain) begin : g_unmasked
      assign wants_random[c] = 1'b0;
    end
  end

  if (!Present[Plain]) begin : g_no_plain
    assign plain_capabilities = '0;
  end else begin : g_plain
    gemel_cores #(
      .DATA_WIDTH       (DATA_WIDTH),
      .LSH256           (LSH256),
      .LSH512           (LSH512),
      .SHA3             (SHA3),
      .HIGHT            (PlainHight),
      .LSH_MIX_UNITS    (LSH_MIX_UNITS),
      .LSH_DOUBLE_BUFFER(LSH_DOUBLE_BUFFER),
      .SHA3_MODES       (SHA3_MODES),
      .HIGHT_MODES      (HIGHT_MODES),
      .HIGHT_PIPELINED  (HIGHT_PIPELINED),
      .SAVE_STATE       (SAVE_STATE)
    ) u_cores (
      .abort_i       (1'b0),
      .idle_o        (idle[Plain]),
      .capabilities_o(plain_capabilities),
      .supported_o   (unused_ready[Plain]),
      .key_i         (key_i[0][127:0]),
      .s_axis_tready (in_ready[Plain]),
      .m_axis_tvalid (out_valid[Plain]),
      .m_axis_tdata  (out_data[Plain]),
      .m_axis_tkeep  (out_keep[Plain]),
      .m_axis_tlast  (out_last[Plain]),
      .m_axis_tuser  (out_error[Plain]),
      .*
    );
  end

  if (Present[Kmac] && MASKED == 0) begin : g_kmac
    gemel_kmac #(
      .DATA_WIDTH  (DATA_WIDTH),
      .KEY_BYTES   (32),
      .NAME_BYTES  (4),
      .CUSTOM_BYTES(32)
    ) u_core (
      .abort_i           (1'b0),
      .idle_o            (idle[Kmac]),
      .cfg_valid_i       (starts_kmac),
      .cfg_ready_o       (unused_ready[Kmac]),
      .cfg_mode_i        (mode),
      .cfg_output_bits_i (output_bits_i),
      .cfg_key_i         (key_i[0]),
      .cfg_key_bytes_i   (16'd32),
      .cfg_name_i        (32'd0),
      .cfg_name_bytes_i  (16'd0),
      .cfg_custom_i      (custom_i),
      .cfg_custom_bytes_i(16'(custom_bytes_i)),
      .s_axis_tready     (in_ready[Kmac]),
      .m_axis_tvalid     (out_valid[Kmac]),
      .m_axis_tdata      (out_data[Kmac]),
      .m_axis_tkeep      (out_keep[Kmac]),
      .m_axis_tlast      (out_last[Kmac]),
      .m_axis_tuser      (out_error[Kmac]),
      .*
    );
  end else if (Present[Kmac]) begin : g_masked_kmac
    gemel_kmac_masked #(
      .DATA_WIDTH  (DATA_WIDTH),
      .KEY_BYTES   (32),
      .NAME_BYTES  (4),
      .CUSTOM_BYTES(32)
    ) u_core (
      .abort_i           (1'b0),
      .idle_o            (idle[Kmac]),
      .cfg_valid_i       (starts_kmac),
      .cfg_ready_o       (unused_ready[Kmac]),
      .cfg_mode_i        (mode),
      .cfg_output_bits_i (output_bits_i),
      .cfg_key_i         (key_i[0]),
      .cfg_key_mask_i    (key_i[1]),
      .cfg_key_bytes_i   (16'd32),
      .cfg_name_i        (32'd0),
      .cfg_name_bytes_i  (16'd0),
      .cfg_custom_i      (custom_i),
      .cfg_custom_bytes_i(16'(custom_bytes_i)),
      .random_ready_o    (wants_random[Kmac]),
      .s_axis_tready     (in_ready[Kmac]),
      .m_axis_tvalid     (out_valid[Kmac]),
      .m_axis_tdata      (out_data[Kmac]),
      .m_axis_tkeep      (out_keep[Kmac]),
      .m_axis_tlast      (out_last[Kmac]),
      .m_axis_tuser      (out_error[Kmac]),
      .*
    );
  end

  if (Present[MaskedHight]) begin : g_masked_hight
    gemel_hight_masked #(
      .DATA_WIDTH(DATA_WIDTH)
    ) u_core (
      .abort_i       (1'b0),
      .idle_o        (idle[MaskedHight]),
      .cfg_valid_i   (starts_hight),
      .cfg_ready_o   (unused_ready[MaskedHight]),
      .cfg_mode_i    (mode[2:0]),
      .cfg_decrypt_i (config_i[gemel_accel_pkg::ConfigDecryptShift]),
      .cfg_key_i     (key_i[0][127:0]),
      .cfg_key_mask_i(key_i[1][127:0]),
      .cfg_iv_i      (iv_i),
      .random_ready_o(wants_random[MaskedHight]),
      .random_i      (random_i[9:0]),
      .s_axis_tready (in_ready[MaskedHight]),
      .m_axis_tvalid (out_valid[MaskedHight]),
      .m_axis_tdata  (out_data[MaskedHight]),
      .m_axis_tkeep  (out_keep[MaskedHight]),
      .m_axis_tlast  (out_last[MaskedHight]),
      .m_axis_tuser  (out_error[MaskedHight]),
      .*
    );
  end

  assign idle_o         = &idle;
  assign random_ready_o = |wants_random;
  assign s_axis_tready  = |in_ready;
  assign m_axis_tvalid  = |out_valid;
  assign m_axis_tdata   = out_data[0] | out_data[1] | out_data[2];
  assign m_axis_tkeep   = out_keep[0] | out_keep[1] | out_keep[2];
  assign m_axis_tlast   = |out_last;
  assign m_axis_tuser   = |out_error;

  logic unused_by_absent_cores;
  assign unused_by_absent_cores = ^{starts_kmac, starts_hight, config_i, mode, output_bits_i, key_i,
                                    iv_i, custom_i, custom_bytes_i, random_valid_i, random_i};

endmodule
