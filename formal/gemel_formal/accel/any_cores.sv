// Stands in for the cores. Its outputs are undriven, so the solver may give them any value at any
// time: the proof covers every choice of cores, and cores that are broken.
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
  parameter int SAVE_STATE        = 0
) (
  input  logic                    aclk,
  input  logic                    aresetn,
  input  logic                    abort_i,
  output logic                    idle_o,
  output logic [31:0]             capabilities_o,

  input  logic                    start_i,
  input  logic [10:0]             config_i,
  output logic                    supported_o,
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
endmodule
