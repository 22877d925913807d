// The rules of the input port that all cores share: which beats are well formed, and what becomes
// of a packet that an abort cuts into. Its remaining beats are taken and dropped, up to tlast;
// otherwise they would pass for the next message.
module gemel_stream_input #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    abort_i,
  output logic                    idle_o,       // between packets

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,

  input  logic                    ready_i,      // the core can take a beat
  output logic                    taken_o,      // and takes one on this edge
  output logic                    malformed_o   // the beat on the port breaks the contract
);

  logic open_d, open_q, dropping_q;

  assign s_axis_tready = ready_i || dropping_q;
  assign taken_o = s_axis_tvalid && ready_i && !dropping_q;
  assign open_d = s_axis_tvalid && s_axis_tready ? !s_axis_tlast : open_q;
  assign idle_o = !open_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      open_q     <= 1'b0;
      dropping_q <= 1'b0;
    end else begin
      open_q     <= open_d;
      dropping_q <= open_d && (dropping_q || abort_i);
    end
  end

  logic gap, partial_byte;
  assign gap = |({1'b0, s_axis_tkeep} & ~{s_axis_tkeep, 1'b1});
  assign partial_byte = s_axis_tuser != '0;
  assign malformed_o = s_axis_tlast ? gap || (partial_byte && !s_axis_tkeep[0])
                                    : !(&s_axis_tkeep) || partial_byte;

endmodule
