// The rules of gemel_accel's bus, registers and streams. It names each mistake that software makes,
// of which a CPU would see at most a bus error.
//
//   bind gemel_accel gemel_accel_checker #(.STREAM_WIDTH(STREAM_WIDTH)) u_checker (.*);
module gemel_accel_checker #(
  parameter int STREAM_WIDTH = 32
) (
  input logic                      aclk, aresetn,
  input logic                      s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready,
  input logic                      s_axil_bvalid, s_axil_bready, s_axil_arvalid, s_axil_arready,
  input logic                      s_axil_rvalid, s_axil_rready,
  input logic [11:0]               s_axil_awaddr, s_axil_araddr,
  input logic [31:0]               s_axil_wdata, s_axil_rdata,
  input logic [3:0]                s_axil_wstrb,
  input logic [1:0]                s_axil_bresp, s_axil_rresp,

  input logic                      s_axis_tvalid, s_axis_tready, s_axis_tlast,
  input logic                      m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser,
  input logic [STREAM_WIDTH-1:0]   s_axis_tdata, m_axis_tdata,
  input logic [STREAM_WIDTH/8-1:0] s_axis_tkeep, m_axis_tkeep,
  input logic [2:0]                s_axis_tuser,

  // From inside gemel_accel.
  input logic                      busy_q, streaming_q, clear, refused,
  input logic [5:0]                last_bits_q
);

  localparam int Software = gemel_checker_pkg::Assert;

  gemel_axil_checker u_bus (.*);

  // COMMAND.RESET frees both ends of the streams from their rules, as a reset does.
  gemel_input_checker #(STREAM_WIDTH) u_input (
    .aresetn(!clear), .listens_i(busy_q && streaming_q), .*
  );
  gemel_output_checker #(STREAM_WIDTH) u_output (.aresetn(!clear), .*);

  logic write, read, unmapped, no_job, partial_word, too_many_bits, second_start;

  assign write = aresetn && s_axil_awready;
  assign read  = aresetn && s_axil_arready;

  gemel_access_mistakes u_mistakes (
    .write_i        (write),
    .read_i         (read),
    .offset_i       ((write ? s_axil_awaddr : s_axil_araddr) & ~12'd3),
    .command_i      (s_axil_wdata[2:0]),
    .strobe_i       (s_axil_wstrb),
    .busy_i         (busy_q),
    .streaming_i    (streaming_q),
    .last_bits_i    (last_bits_q),
    .unmapped_o     (unmapped),
    .no_job_o       (no_job),
    .partial_word_o (partial_word),
    .too_many_bits_o(too_many_bits),
    .second_start_o (second_start)
  );

  gemel_rule #(Software, "no register takes an access of that kind at that address") is_mapped (
    .holds_i(!unmapped), .*
  );
  gemel_rule #(Software, "a DATA register was used with no job, or in a stream job") has_a_job (
    .holds_i(!no_job), .*
  );
  gemel_rule #(Software, "a DATA register was written without all four strobes") is_whole (
    .holds_i(!partial_word), .*
  );
  gemel_rule #(Software, "DATA_LAST was written with LAST_BITS over 32") fits_a_word (
    .holds_i(!too_many_bits), .*
  );
  gemel_rule #(Software, "START was written during a job") starts_once (
    .holds_i(!second_start), .*
  );
  gemel_rule #(Software, "a DATA access waited for a core in vain") is_served (
    .holds_i(!(aresetn && refused) || write || read), .*
  );

endmodule
