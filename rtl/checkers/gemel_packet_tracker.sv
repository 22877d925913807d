// Follows the packets on a core's input. What is left of one that an abort cuts into is drained.
module gemel_packet_tracker (
  input  logic aclk,
  input  logic aresetn,
  input  logic abort_i,
  input  logic s_axis_tvalid,
  input  logic s_axis_tready,
  input  logic s_axis_tlast,

  output logic open_o,      // a packet has begun and not ended
  output logic draining_o,
  output logic beat_o       // a beat of a live message is taken
);

  logic open_d;

  assign open_d = s_axis_tvalid && s_axis_tready ? !s_axis_tlast : open_o;
  assign beat_o = s_axis_tvalid && s_axis_tready && !draining_o;

  always_ff @(posedge aclk) begin
    open_o     <= aresetn && open_d;
    draining_o <= aresetn && open_d && (draining_o || abort_i);
  end

endmodule
