// What every m_axis port of Gemel's promises.
module gemel_output_checker #(
  parameter int DATA_WIDTH = 64,
  parameter int ROLE       = gemel_checker_pkg::Assert
) (
  input logic                    aclk,
  input logic                    aresetn,
  input logic                    m_axis_tvalid,
  input logic                    m_axis_tready,
  input logic [DATA_WIDTH-1:0]   m_axis_tdata,
  input logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  input logic                    m_axis_tlast,
  input logic                    m_axis_tuser
);

  logic well_formed;
  logic [DATA_WIDTH-1:0] dropped;

  for (genvar b = 0; b < DATA_WIDTH / 8; b++) begin : g_byte
    assign dropped[8*b+:8] = m_axis_tkeep[b] ? '0 : m_axis_tdata[8*b+:8];
  end

  gemel_offer_checker #(DATA_WIDTH + DATA_WIDTH / 8 + 2, ROLE) u_offer (
    .aclk,
    .aresetn,
    .valid_i  (m_axis_tvalid),
    .ready_i  (m_axis_tready),
    .payload_i({m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tuser})
  );

  gemel_beat_shape #(DATA_WIDTH) u_shape (
    .keep_i       (m_axis_tkeep),
    .last_i       (m_axis_tlast),
    .unused_bits_i(3'd0),
    .well_formed_o(well_formed)
  );

  gemel_rule #(ROLE, "an output beat's tkeep is malformed") is_well_formed (
    .holds_i(!m_axis_tvalid || well_formed), .*
  );
  gemel_rule #(ROLE, "the error flag is not on an empty last beat") errors_end_packets (
    .holds_i(!m_axis_tuser || (m_axis_tlast && m_axis_tkeep == '0)), .*
  );
  gemel_rule #(ROLE, "the output is not zero between beats") rests_at_zero (
    .holds_i(m_axis_tvalid || {m_axis_tkeep, m_axis_tlast, m_axis_tuser} == '0), .*
  );
  gemel_rule #(ROLE, "an output byte that is not kept is not zero", 1) drops_zeros (
    .holds_i(dropped == '0), .*
  );

endmodule
