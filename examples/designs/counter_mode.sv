// HIGHT in CTR mode behind plain AXI4-Stream ports, built on the `cipher` beside it.
module counter_mode (
  input  logic         aclk,
  input  logic         aresetn,
  input  logic         load,     // takes the counter, before each packet
  input  logic [127:0] key,
  input  logic [63:0]  counter,

  input  logic         s_tvalid,
  output logic         s_tready,
  input  logic [63:0]  s_tdata,
  input  logic [7:0]   s_tkeep,
  input  logic         s_tlast,

  output logic         m_tvalid,
  input  logic         m_tready,
  output logic [63:0]  m_tdata,
  output logic [7:0]   m_tkeep,
  output logic         m_tlast
);

  logic [63:0] counter_q, stream;
  logic busy, finished, taken;

  assign s_tready = !busy && !finished && !m_tvalid;
  assign taken = s_tvalid && s_tready;

  cipher u_cipher (
    .clk(aclk), .rst_n(aresetn), .test_mode(1'b0), .go(taken), .k(key), .pt(counter_q),
    .busy, .finished, .ct(stream)
  );

  always_ff @(posedge aclk) begin
    m_tvalid <= aresetn && (finished || m_tvalid && !m_tready);
    if (load) counter_q <= counter;
    if (taken) begin
      counter_q <= counter_q + 1'b1;
      {m_tdata, m_tkeep, m_tlast} <= {s_tdata, s_tkeep, s_tlast};
    end
    for (int i = 0; i < 8; i++) if (finished) m_tdata[8*i+:8] <= m_tdata[8*i+:8] ^ stream[56-8*i+:8];
  end

endmodule
