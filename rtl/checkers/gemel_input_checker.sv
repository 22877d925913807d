// The rules for whatever drives an s_axis port.
module gemel_input_checker #(
  parameter int DATA_WIDTH = 64,
  parameter int ROLE       = gemel_checker_pkg::Assert
) (
  input logic                    aclk,
  input logic                    aresetn,
  input logic                    listens_i,  // while this is low, the port may hold anything
  input logic                    s_axis_tvalid,
  input logic                    s_axis_tready,
  input logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input logic                    s_axis_tlast,
  input logic [2:0]              s_axis_tuser
);

  logic well_formed;
  logic [DATA_WIDTH-1:0] kept;

  for (genvar b = 0; b < DATA_WIDTH / 8; b++) begin : g_byte
    assign kept[8*b+:8] = s_axis_tkeep[b] ? s_axis_tdata[8*b+:8] : '0;
  end

  gemel_offer_checker #(DATA_WIDTH + DATA_WIDTH / 8 + 4, ROLE) u_offer (
    .aclk,
    .aresetn  (aresetn && listens_i),
    .valid_i  (s_axis_tvalid),
    .ready_i  (s_axis_tready),
    .payload_i({kept, s_axis_tkeep, s_axis_tlast, s_axis_tuser})
  );

  gemel_beat_shape #(DATA_WIDTH) u_shape (
    .keep_i       (s_axis_tkeep),
    .last_i       (s_axis_tlast),
    .unused_bits_i(s_axis_tuser),
    .well_formed_o(well_formed)
  );

  gemel_rule #(ROLE, "an input beat's tkeep or tuser is malformed") is_well_formed (
    .holds_i(!(aresetn && s_axis_tvalid && s_axis_tready) || well_formed), .*
  );

endmodule
