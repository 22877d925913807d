// A cipher with 34 stages, which all move in each cycle in which the caller is ready for a result.
// Each block has its own key and direction. With HOLD_KEY, the caller must hold both for as long as
// a marked block is inside.
module hight_pipeline_contract #(
  parameter  int TAG_WIDTH = 1,
  parameter  bit HOLD_KEY  = 0,
  localparam int Stages    = 34
) (
  input  logic                 clock, clear, valid, decrypt, result_ready,
  input  logic [127:0]         key,
  input  logic [63:0]          block,
  input  logic [TAG_WIDTH-1:0] tag,
  output logic                 ready, idle, result_valid,
  output logic [63:0]          result,
  output logic [TAG_WIDTH-1:0] result_tag,

  input  logic                 marked,
  input  logic [63:0]          any_result, image,
  input  logic [TAG_WIDTH-1:0] any_result_tag,
  output logic                 applies, working, holds_a_mark, must_hold, held_decrypt,
  output logic [127:0]         held_key,
  output logic [192:0]         argument,
  output logic [Stages-1:0]    phase
);

  logic [Stages-1:0] valid_d, valid_q, marked_q;
  logic [Stages-1:0][63:0] result_q;
  logic [Stages-1:0][TAG_WIDTH-1:0] tag_q;

  assign ready        = result_ready;
  assign result_valid = valid_q[Stages-1];
  assign result       = marked_q[Stages-1] ? result_q[Stages-1] : any_result;
  assign result_tag   = result_valid ? tag_q[Stages-1] : any_result_tag;
  assign valid_d      = {valid_q[Stages-2:0], valid};

  assign applies      = valid && ready && marked;
  assign argument     = {decrypt, key, block};
  assign working      = !idle && result_ready;
  assign holds_a_mark = marked_q != '0;
  assign must_hold    = HOLD_KEY && holds_a_mark;
  assign phase        = marked_q;

  always_ff @(posedge clock) begin
    if (clear) begin
      {valid_q, marked_q, result_q, tag_q} <= '0;
      {idle, held_key, held_decrypt} <= {1'b1, 129'd0};
    end else if (result_ready) begin
      valid_q  <= valid_d;
      idle     <= valid_d == '0;
      marked_q <= {marked_q[Stages-2:0], applies};
      result_q <= {result_q[Stages-2:0], image};
      tag_q    <= {tag_q[Stages-2:0], tag};
      if (HOLD_KEY && applies) {held_key, held_decrypt} <= {key, decrypt};
    end
  end

endmodule
