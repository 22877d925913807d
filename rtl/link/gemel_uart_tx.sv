// Sends 8N1.
module gemel_uart_tx #(
  parameter int CYCLES_PER_BIT = 12
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] data_i,
  output logic       tx_o
);

  localparam int TimerWidth = $clog2(CYCLES_PER_BIT);

  logic [TimerWidth-1:0] timer_q;
  logic [3:0] remaining_q;
  logic [8:0] inverted_q;  // so that an FPGA's all-zero start is the idle line

  assign ready_o = remaining_q == '0;
  assign tx_o    = !inverted_q[0];

  always_ff @(posedge clk_i) begin
    timer_q <= ready_o || timer_q == '0 ? TimerWidth'(CYCLES_PER_BIT - 1) : timer_q - 1'b1;

    if (!rst_ni) begin
      remaining_q <= '0;
      inverted_q  <= '0;
    end else if (ready_o) begin
      if (valid_i) begin
        remaining_q <= 4'd10;
        inverted_q  <= ~{data_i, 1'b0};
      end
    end else if (timer_q == '0) begin
      remaining_q <= remaining_q - 1'b1;
      inverted_q  <= inverted_q >> 1;
    end
  end

endmodule
