// Stand-ins for the stream cores. Nothing drives their outputs, so the solver may give them any
// values that keep the rules of gemel_core_checker, which the `stream` family proves of each core.

`define CORE_PORTS \
  input  logic                    aclk, aresetn, abort_i, cfg_valid_i, \
  output logic                    idle_o, cfg_ready_o, s_axis_tready, \
  input  logic                    s_axis_tvalid, s_axis_tlast, m_axis_tready, \
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata, \
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep, \
  input  logic [2:0]              s_axis_tuser, \
  output logic                    m_axis_tvalid, m_axis_tlast, m_axis_tuser, \
  output logic [DATA_WIDTH-1:0]   m_axis_tdata, \
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep

module any_core #(parameter int DATA_WIDTH) (`CORE_PORTS);
  gemel_core_checker #(
    .DATA_WIDTH(DATA_WIDTH),
    .CORE      (gemel_checker_pkg::Assume),
    .SOURCE    (gemel_checker_pkg::Ignore)
  ) u_rules (.*);

`ifdef LONG_WAIT
  // It takes its settings, and never any input.
  always_ff @(posedge aclk) idle_o <= !aresetn || (idle_o && !cfg_valid_i);
  assign cfg_ready_o = idle_o;
  assign {s_axis_tready, m_axis_tvalid, m_axis_tlast, m_axis_tuser, m_axis_tdata, m_axis_tkeep} = '0;
`endif
endmodule

module gemel_lsh #(
  parameter int DATA_WIDTH, WORD_WIDTH, MIX_UNITS, DOUBLE_BUFFER, SAVE_STATE
) (
  input logic [9:0] cfg_output_bits_i,
  input logic       cfg_restore_i, cfg_save_i,
  `CORE_PORTS
);
  any_core #(DATA_WIDTH) u_any (.*);
endmodule

module gemel_sha3 #(
  parameter int DATA_WIDTH, MODES, SAVE_STATE
) (
  input logic [3:0]  cfg_mode_i,
  input logic [31:0] cfg_output_bits_i,
  input logic        cfg_restore_i, cfg_save_i,
  `CORE_PORTS
);
  any_core #(DATA_WIDTH) u_any (.*);
endmodule

`define KMAC_PORTS \
  input logic [3:0]                cfg_mode_i, \
  input logic [31:0]               cfg_output_bits_i, \
  input logic [8*KEY_BYTES-1:0]    cfg_key_i, \
  input logic [8*NAME_BYTES-1:0]   cfg_name_i, \
  input logic [8*CUSTOM_BYTES-1:0] cfg_custom_i, \
  input logic [15:0]               cfg_key_bytes_i, cfg_name_bytes_i, cfg_custom_bytes_i, \
  `CORE_PORTS

module gemel_kmac #(
  parameter int DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES
) (`KMAC_PORTS);
  any_core #(DATA_WIDTH) u_any (.*);
endmodule

module gemel_kmac_masked #(
  parameter int DATA_WIDTH, KEY_BYTES, NAME_BYTES, CUSTOM_BYTES
) (
  input  logic [8*KEY_BYTES-1:0] cfg_key_mask_i,
  input  logic                   random_valid_i,
  output logic                   random_ready_o,
  input  logic [804:0]           random_i,
  `KMAC_PORTS
);
  any_core #(DATA_WIDTH) u_any (.*);
endmodule

module gemel_hight_masked #(
  parameter int DATA_WIDTH
) (
  input  logic [2:0]   cfg_mode_i,
  input  logic         cfg_decrypt_i, random_valid_i,
  input  logic [127:0] cfg_key_i, cfg_key_mask_i,
  input  logic [63:0]  cfg_iv_i,
  output logic         random_ready_o,
  input  logic [9:0]   random_i,
  `CORE_PORTS
);
  any_core #(DATA_WIDTH) u_any (.*);
endmodule

module gemel_hight #(
  parameter int DATA_WIDTH, MODES, PIPELINED
) (
  input logic [2:0]   cfg_mode_i,
  input logic         cfg_decrypt_i,
  input logic [127:0] cfg_key_i,
  input logic [63:0]  cfg_iv_i,
  `CORE_PORTS
);
  any_core #(DATA_WIDTH) u_any (.*);
endmodule
