// gemel_hight_cipher with one round unit: a block every 32 cycles. See there for the ports.
//
// The subkeys come from a three-stage pipeline that runs ahead of the rounds. It takes three cycles
// to fill from idle, and runs straight on into the next block, which has the same key.
module gemel_hight_iterative #(
  parameter int TAG_WIDTH = 1
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  output logic                 idle_o,

  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [127:0]         key_i,
  input  logic                 decrypt_i,
  input  logic [63:0]          block_i,
  input  logic [TAG_WIDTH-1:0] tag_i,

  output logic                 valid_o,
  input  logic                 ready_i,
  output logic [63:0]          block_o,
  output logic [TAG_WIDTH-1:0] tag_o
);

  localparam int Lead = 3;

  // ---- Control

  logic busy_q, running_q, last_q;
  logic [4:0] count_q;  // rounds that have entered the subkey pipeline, modulo 32
  logic advance, finish;

  // The last round waits for the previous result to leave.
  assign advance = !(last_q && valid_o);
  assign finish  = last_q && !valid_o;
  assign ready_o = !busy_q || finish;
  assign idle_o  = !busy_q && !valid_o;

  always_ff @(posedge clk_i) begin
    if (clear_i || (finish && !valid_i)) begin
      busy_q    <= 1'b0;
      running_q <= 1'b0;
      last_q    <= 1'b0;
      count_q   <= '0;
    end else if (!busy_q) begin
      busy_q <= valid_i;
    end else if (advance) begin
      running_q <= running_q || count_q == 5'(Lead - 1);
      last_q    <= running_q && count_q == 5'(Lead - 2);
      count_q   <= count_q + 1'b1;
    end
  end

  // ---- Subkeys

  logic [4:0] round;
  logic [31:0] delta_table[32];
  logic [3:0] first_byte_q;
  logic [31:0] early_deltas_q, deltas_q, key_bytes_q, subkeys_q;

  assign round = decrypt_i ? ~count_q : count_q;

  for (genvar r = 0; r < 32; r++) begin : g_deltas
    localparam logic [31:0] Deltas = gemel_hight_pkg::deltas(r);
    assign delta_table[r] = Deltas;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      first_byte_q   <= '0;
      early_deltas_q <= '0;
      deltas_q       <= '0;
      key_bytes_q    <= '0;
      subkeys_q      <= '0;
    end else if (advance) begin
      first_byte_q   <= gemel_hight_pkg::first_key_byte(round);
      early_deltas_q <= delta_table[round];
      deltas_q       <= early_deltas_q;
      key_bytes_q    <= gemel_hight_pkg::key_bytes(key_i, first_byte_q);
      subkeys_q      <= gemel_hight_pkg::add_bytes(key_bytes_q, deltas_q);
    end
  end

  // ---- Rounds

  logic [63:0] state_q, mixed, rotated, result_q;
  logic [TAG_WIDTH-1:0] tag_q;

  gemel_hight_round u_round (
    .state_i  (state_q),
    .subkeys_i(subkeys_q),
    .decrypt_i,
    .mixed_o  (mixed),
    .state_o  (rotated)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= '0;
      tag_q   <= '0;
    end else if (ready_o) begin
      state_q <= gemel_hight_pkg::whiten(block_i, key_i, decrypt_i, 1'b0);
      tag_q   <= tag_i;
    end else if (running_q && !last_q) begin
      state_q <= rotated;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      valid_o  <= 1'b0;
      result_q <= '0;
      tag_o    <= '0;
    end else if (finish) begin
      valid_o  <= 1'b1;
      result_q <= mixed;
      tag_o    <= tag_q;
    end else if (ready_i) begin
      valid_o <= 1'b0;
    end
  end

  assign block_o = gemel_hight_pkg::whiten(result_q, key_i, decrypt_i, 1'b1);

endmodule
