// The output half of gemel_hight: sends the kept bytes of each block, or else one empty beat.
module gemel_hight_scatter #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    abort_i,
  output logic                    idle_o,

  input  logic                    valid_i,
  output logic                    ready_o,
  input  logic [63:0]             block_i,
  input  logic [7:0]              keep_i,
  input  logic                    last_i,
  input  logic                    error_i,

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser
);

  localparam int Bytes = DATA_WIDTH / 8;

  logic ready, ends_block;
  logic [DATA_WIDTH-1:0] data;
  logic [Bytes-1:0] keep;

  if (DATA_WIDTH == 64) begin : g_whole
    assign data       = block_i;
    assign keep       = keep_i;
    assign ends_block = 1'b1;
  end else begin : g_split
    logic [$clog2(64/DATA_WIDTH)-1:0] index_q;
    logic more;

    assign data         = block_i[index_q*DATA_WIDTH+:DATA_WIDTH];
    assign {more, keep} = (Bytes + 1)'({1'b0, keep_i} >> index_q * Bytes);
    assign ends_block   = !more;

    always_ff @(posedge clk_i) begin
      if (!rst_ni || abort_i) index_q <= '0;
      else if (valid_i && ready) index_q <= ends_block ? '0 : index_q + 1'b1;
    end
  end

  assign ready_o = ready && ends_block;

  gemel_stream_output #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_output (
    .clk_i,
    .rst_ni,
    .abort_i,
    .idle_o,
    .valid_i,
    .ready_o(ready),
    .data_i (data),
    .keep_i (keep),
    .last_i (last_i && ends_block),
    .error_i,
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata,
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

endmodule
