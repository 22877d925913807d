// Receives 8N1, sampling the middle of each bit. A byte without its stop bit is dropped.
module gemel_uart_rx #(
  parameter int CYCLES_PER_BIT = 12
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       rx_i,     // asynchronous
  output logic       valid_o,  // one cycle
  output logic [7:0] data_o
);

  localparam int TimerWidth = $clog2(CYCLES_PER_BIT);

  // The first attribute is Vivado's, and the others are Quartus's.
  (* async_reg = "true", preserve, altera_attribute = "-name SYNCHRONIZER_IDENTIFICATION FORCED" *)
  logic [1:0] synchronizer_q;
  logic [TimerWidth-1:0] timer_q;
  logic [3:0] remaining_q;  // 10 is the start bit, 1 the stop bit, 0 idle
  logic line;

  assign line = synchronizer_q[1];

  always_ff @(posedge clk_i) begin
    synchronizer_q <= {synchronizer_q[0], rx_i};
    valid_o        <= 1'b0;
    timer_q        <= timer_q - 1'b1;

    if (!rst_ni) begin
      remaining_q <= '0;
    end else if (remaining_q == '0) begin
      timer_q <= TimerWidth'(CYCLES_PER_BIT / 2 - 1);
      if (!line) remaining_q <= 4'd10;
    end else if (timer_q == '0) begin
      timer_q     <= TimerWidth'(CYCLES_PER_BIT - 1);
      remaining_q <= remaining_q == 4'd10 && line ? '0 : remaining_q - 1'b1;
      if (remaining_q == 4'd1) valid_o <= line;
      else data_o <= {line, data_o[7:1]};
    end
  end

endmodule
