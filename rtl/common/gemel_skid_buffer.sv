// Cuts the combinational path from ready_i to ready_o, at full throughput and no latency.
module gemel_skid_buffer #(
  parameter int WIDTH = 64
) (
  input  logic             clk_i,
  input  logic             clear_i,

  input  logic             valid_i,
  output logic             ready_o,
  input  logic [WIDTH-1:0] data_i,

  output logic             valid_o,
  input  logic             ready_i,
  output logic [WIDTH-1:0] data_o
);

  logic [WIDTH-1:0] held_q;

  assign valid_o = valid_i || !ready_o;
  assign data_o  = ready_o ? data_i : held_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      ready_o <= 1'b1;
      held_q  <= '0;
    end else begin
      ready_o <= ready_i || !valid_o;
      held_q  <= data_o;
    end
  end

endmodule
