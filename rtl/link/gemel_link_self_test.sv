// Plays the host after reset: sends one request to each core that is present, and checks every
// byte of the reply against a known answer.
module gemel_link_self_test #(
  parameter int CORES = 'b0001  // bit c: core c is present
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  output logic       running_o,
  output logic       passed_o,

  output logic       request_valid_o,
  input  logic       request_ready_i,
  output logic [7:0] request_data_o,
  output logic       request_last_o,

  input  logic       reply_valid_i,  // always taken
  input  logic [7:0] reply_data_i,
  input  logic       reply_last_i
);

  // After its header, byte i of a request is i. So a hash gets the 32 bytes 06 to 25, and HIGHT-ECB
  // the key 06 to 15 and the block 1e to 25.
  localparam int RequestBytes = 38;
  localparam logic [255:0] Lsh256 =
      256'hfcc645c1d0649a944df091228ba5c9a8a60cf36b6d5cb05b9831ba4acda81dc1;
  localparam logic [255:0] Lsh512_256 =
      256'h48fee0d4fafc5ae752e59a5ef2920b2194407af80f986182518a1e7e4276a511;
  localparam logic [255:0] Sha3_256 =
      256'haebb167c85f018838ebfd829d6af194aafd67a00023bc7db3d849b3af258bc6e;
  localparam logic [63:0] Hight = 64'hd6a218addcf9e7c6;

  logic [2:0] core_q;
  logic [5:0] sent_q, received_q;
  logic failed_q, present, is_hight;

  assign running_o = !core_q[2];
  assign passed_o  = !running_o && !failed_q;
  assign present   = 1'(CORES >> core_q);
  assign is_hight  = present && core_q == 3'(gemel_accel_pkg::CoreHight);

  logic [3:0] mode;
  logic [255:0] answer;

  always_comb begin
    mode   = '0;
    answer = Lsh256;
    if (present && core_q == 3'(gemel_accel_pkg::CoreLsh512)) answer = Lsh512_256;
    if (present && core_q == 3'(gemel_accel_pkg::CoreSha3)) begin
      mode   = 4'(gemel_accel_pkg::ModeSha3_256);
      answer = Sha3_256;
    end
    if (is_hight) answer = {Hight, 192'd0};
  end

  // Sequence 0, a whole message, CONFIG, and 256 bits of output.
  localparam logic [7:0] Whole = gemel_link_pkg::Data | gemel_link_pkg::First | gemel_link_pkg::Last;
  logic [47:0] header;

  assign header          = {16'd256, 8'd0, mode, 4'(core_q), Whole, 8'd0};
  assign request_valid_o = present && sent_q != 6'(RequestBytes);
  assign request_data_o  = sent_q < 6'd6 ? 8'(header >> 8 * sent_q[2:0]) : 8'(sent_q);
  assign request_last_o  = sent_q == 6'(RequestBytes - 1);

  // The sequence number before the answer, and the status after it, are both zero.
  logic [4:0] from_the_end;
  logic [7:0] expected;
  logic at_status;

  assign from_the_end = -received_q[4:0];
  assign at_status    = received_q == (is_hight ? 6'd9 : 6'd33);
  assign expected     = received_q == '0 || at_status ? '0 : answer[8*from_the_end+:8];

  always_ff @(posedge clk_i) begin
    if (request_valid_o && request_ready_i) sent_q <= sent_q + 1'b1;
    if (running_o && reply_valid_i) begin
      received_q <= received_q + 1'b1;
      if (reply_data_i != expected || reply_last_i != at_status) failed_q <= 1'b1;
    end
    if (running_o && (!present || (reply_valid_i && reply_last_i))) begin
      core_q               <= core_q + 1'b1;
      {sent_q, received_q} <= '0;
    end
    if (!rst_ni) {core_q, sent_q, received_q, failed_q} <= '0;
  end

endmodule
