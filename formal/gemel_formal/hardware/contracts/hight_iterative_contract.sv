// A cipher with room for one block in its rounds and one result on offer. The rounds take at most
// CYCLES + 3 cycles, or CYCLES for a block that follows at once, and then wait until nothing is on
// offer.
// The caller must hold the key and the direction for as long as a block is inside.
module hight_iterative_contract #(
  parameter int TAG_WIDTH = 1,
  parameter int CYCLES    = 32
) (
  input  logic                 clock, clear, valid, decrypt, result_ready,
  input  logic [127:0]         key,
  input  logic [63:0]          block,
  input  logic [TAG_WIDTH-1:0] tag,
  output logic                 ready, idle, result_valid,
  output logic [63:0]          result,
  output logic [TAG_WIDTH-1:0] result_tag,

  input  logic                 any_ready, marked,
  input  logic [63:0]          any_result, image,
  input  logic [TAG_WIDTH-1:0] any_result_tag,
  output logic                 applies, working, holds_a_mark, must_hold, held_decrypt,
  output logic [127:0]         held_key,
  output logic [192:0]         argument,
  output logic [4:0]           phase
);

  typedef struct packed {
    logic                 valid, marked;
    logic [63:0]          result;
    logic [TAG_WIDTH-1:0] tag;
  } slot_t;

  slot_t rounds_q, offer_q;
  logic [5:0] cycles_left_q;
  logic finishes, takes;

  assign finishes     = rounds_q.valid && !offer_q.valid && (any_ready || cycles_left_q == '0);
  assign ready        = !rounds_q.valid || finishes;
  assign takes        = valid && ready;
  assign idle         = !rounds_q.valid && !offer_q.valid;
  assign result_valid = offer_q.valid;
  assign result       = offer_q.marked ? offer_q.result : any_result;
  assign result_tag   = offer_q.valid ? offer_q.tag : any_result_tag;

  assign applies      = takes && marked;
  assign argument     = {decrypt, key, block};
  assign working      = rounds_q.valid && !offer_q.valid;
  assign holds_a_mark = rounds_q.marked || offer_q.marked;
  assign must_hold    = !idle;
  assign phase = {held_decrypt && !idle, rounds_q.valid, rounds_q.marked, offer_q.valid, offer_q.marked};

  always_ff @(posedge clock) begin
    if (cycles_left_q != '0) cycles_left_q <= cycles_left_q - 1'b1;
    if (result_ready) offer_q <= '0;
    if (finishes) {offer_q, rounds_q, cycles_left_q} <= {rounds_q, slot_t'(0), 6'd0};
    if (takes) begin
      rounds_q                 <= {1'b1, marked, image, tag};
      cycles_left_q            <= finishes ? 6'(CYCLES - 1) : 6'(CYCLES + 2);
      {held_key, held_decrypt} <= {key, decrypt};
    end
    if (clear) {rounds_q, offer_q, cycles_left_q, held_key, held_decrypt} <= '0;
  end

endmodule
