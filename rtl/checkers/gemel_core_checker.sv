// The rules of docs/stream-ports.md, for gemel_lsh, gemel_sha3 and gemel_hight alike:
//
//   bind gemel_sha3 gemel_core_checker #(.DATA_WIDTH(DATA_WIDTH)) u_checker (.*);
//
// The core's own rules are proved of each core, and are all that gemel_accel's proof assumes of one.
module gemel_core_checker #(
  parameter int DATA_WIDTH = 64,
  parameter int CORE       = gemel_checker_pkg::Assert,
  parameter int SOURCE     = gemel_checker_pkg::Assert
) (
  input logic                    aclk,
  input logic                    aresetn,
  input logic                    abort_i,
  input logic                    idle_o,
  input logic                    cfg_valid_i,
  input logic                    cfg_ready_o,

  input logic                    s_axis_tvalid,
  input logic                    s_axis_tready,
  input logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input logic                    s_axis_tlast,
  input logic [2:0]              s_axis_tuser,

  input logic                    m_axis_tvalid,
  input logic                    m_axis_tready,
  input logic [DATA_WIDTH-1:0]   m_axis_tdata,
  input logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  input logic                    m_axis_tlast,
  input logic                    m_axis_tuser
);

  logic open, draining, beat;

  gemel_packet_tracker u_packets (.open_o(open), .draining_o(draining), .beat_o(beat), .*);

  // An idle core may share its source with one that is at work.
  gemel_input_checker #(DATA_WIDTH, SOURCE) u_input (.listens_i(!idle_o), .*);
  gemel_output_checker #(DATA_WIDTH, CORE) u_output (.*);

  logic configured, expects_input_q, left_alone_q;

  assign configured = cfg_valid_i && cfg_ready_o;

  always_ff @(posedge aclk) begin
    expects_input_q <= aresetn && !abort_i &&
                       (configured || (expects_input_q && !(beat && s_axis_tlast)));
    left_alone_q <= !aresetn || (idle_o && !configured);
  end

  gemel_rule #(CORE, "the core left idle with no configuration") stays_idle (
    .holds_i(!left_alone_q || idle_o), .*
  );
  gemel_rule #(CORE, "an idle core refuses a configuration") idle_is_ready (
    .holds_i(!idle_o || cfg_ready_o), .*
  );
  gemel_rule #(CORE, "the core is idle with work in hand") idle_is_empty (
    .holds_i(!idle_o || !(expects_input_q || open || m_axis_tvalid)), .*
  );
  gemel_rule #(CORE, "the core takes input with no configuration") waits_for_settings (
    .holds_i(!s_axis_tready || expects_input_q || draining), .*
  );
  gemel_rule #(CORE, "the core does not drain an aborted packet") drains (
    .holds_i(!draining || s_axis_tready), .*
  );

endmodule
