// The input half of gemel_hight: turns a packet into blocks. After a fault it passes on nothing but
// one empty last block that carries the error.
module gemel_hight_gather #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    abort_i,
  output logic                    idle_o,

  input  logic                    start_i,         // a message is configured
  output logic                    can_start_o,     // the last one's blocks have all left
  input  logic                    illegal_i,       // counts with start_i
  input  logic                    whole_blocks_i,  // held: a partial last block is a fault

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,

  output logic                    valid_o,
  input  logic                    ready_i,
  output logic [63:0]             block_o,         // bytes that are not kept hold anything
  output logic [7:0]              keep_o,
  output logic                    last_o,
  output logic                    error_o
);

  localparam int Beats = 64 / DATA_WIDTH;
  localparam int Bytes = DATA_WIDTH / 8;

  logic receiving_q, full_q, fault_q;
  logic [Beats-1:0] slot_q;  // one-hot: where the next beat goes
  logic [7:0] keep_q;
  logic room, input_idle, beat, malformed;

  // Faults are acted on here, a cycle after their beat, to keep them off the port's timing paths.
  assign error_o = fault_q || (whole_blocks_i && keep_q[0] && !keep_q[7]);
  assign keep_o = error_o ? '0 : keep_q;
  assign valid_o = full_q && (last_o || !fault_q);
  assign room = !full_q || ready_i;
  assign idle_o = can_start_o && input_idle;

  gemel_stream_input #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_input (
    .clk_i,
    .rst_ni,
    .abort_i,
    .idle_o     (input_idle),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .ready_i    (receiving_q && room),
    .taken_o    (beat),
    .malformed_o(malformed)
  );

  // This is !receiving_q && !full_q, from a register: it decides when the key is loaded.
  always_ff @(posedge clk_i) begin
    can_start_o <= !rst_ni || abort_i || (can_start_o ? !start_i : !receiving_q && ready_i);
  end

  logic ends_block;
  assign ends_block = Beats == 1 || s_axis_tlast || slot_q[Beats-1];  // one slot folds away

  always_ff @(posedge clk_i) begin
    if (!rst_ni || abort_i) begin
      receiving_q <= 1'b0;
      full_q      <= 1'b0;
      fault_q     <= 1'b0;
      slot_q      <= Beats'(1);
      block_o     <= '0;
      keep_q      <= '0;
      last_o      <= 1'b0;
    end else begin
      if (ready_i) full_q <= 1'b0;
      if (start_i) begin
        receiving_q <= 1'b1;
        fault_q     <= illegal_i;
      end
      if (beat) begin
        receiving_q <= !s_axis_tlast;
        full_q      <= ends_block;
        fault_q     <= fault_q || malformed || s_axis_tuser != '0;
        slot_q      <= ends_block ? Beats'(1) : Beats'({slot_q, 1'b0});
        last_o      <= s_axis_tlast;
        if (slot_q[0]) keep_q <= '0;
        for (int i = 0; i < Beats; i++) begin
          if (slot_q[i]) begin
            block_o[i*DATA_WIDTH+:DATA_WIDTH] <= s_axis_tdata;
            keep_q[i*Bytes+:Bytes]            <= s_axis_tkeep;
          end
        end
      end
    end
  end

endmodule
