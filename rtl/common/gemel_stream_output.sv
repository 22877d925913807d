// The output register of every core. It is zero whenever it offers nothing, and it keeps AXI's
// rules through an abort: the beat on offer stays until taken, and an open packet is then closed by
// an empty beat with tlast and the error flag.
module gemel_stream_output #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    abort_i,  // also drops a beat that is handed over on this edge
  output logic                    idle_o,   // between packets, with nothing on offer

  input  logic                    valid_i,
  output logic                    ready_o,
  input  logic [DATA_WIDTH-1:0]   data_i,
  input  logic [DATA_WIDTH/8-1:0] keep_i,   // bytes that are not kept leave as zero
  input  logic                    last_i,
  input  logic                    error_i,

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser
);

  logic open_q;     // the last beat to enter the register did not end its packet
  logic aborted_q;  // an abort is waiting for the register
  logic free, aborted, pass, close;

  assign free    = !m_axis_tvalid || m_axis_tready;
  assign aborted = abort_i || aborted_q;
  assign pass    = valid_i && !aborted;
  assign close   = open_q && aborted;
  assign ready_o = free && !aborted_q;
  assign idle_o  = !m_axis_tvalid && !open_q;

  // An AND, and not a choice of zero: synthesis would move that onto the flip-flops' reset pins,
  // which are slower to reach than the LUT beside each.
  logic [DATA_WIDTH/8-1:0] keep;
  logic [DATA_WIDTH-1:0] data;

  for (genvar b = 0; b < DATA_WIDTH / 8; b++) begin : g_byte
    assign keep[b]      = keep_i[b] && pass;
    assign data[8*b+:8] = data_i[8*b+:8] & {8{keep[b]}};
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      open_q        <= 1'b0;
      aborted_q     <= 1'b0;
      m_axis_tvalid <= 1'b0;
      m_axis_tdata  <= '0;
      m_axis_tkeep  <= '0;
      m_axis_tlast  <= 1'b0;
      m_axis_tuser  <= 1'b0;
    end else if (free) begin
      open_q        <= pass ? !last_i : open_q && !aborted;
      aborted_q     <= 1'b0;
      m_axis_tvalid <= close || pass;
      m_axis_tdata  <= data;
      m_axis_tkeep  <= keep;
      m_axis_tlast  <= close || (pass && last_i);
      m_axis_tuser  <= close || (pass && error_i);
    end else begin
      aborted_q <= aborted;
    end
  end

endmodule
