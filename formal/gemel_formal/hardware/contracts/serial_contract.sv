// A primitive that takes and gives a byte at a time, and marks the last of each block and result.
// An offer to take or to give comes by a deadline, and stays.
//
// A cipher takes its key and direction in a clear, and gives a result after each block. A hash's
// caller must hold `short` from the first byte on. A hash gives its result when it is asked to
// finish, and then promises nothing until a clear.
//
// Callers must cope with blocks of any length and results of any value. The primitive's proof
// compares `last` and `result` with the specification.
module serial_contract #(
  parameter int CIPHER       = 0,
  parameter int CLEAR_CYCLES = 1,  // the most cycles with no offer: after a clear,
  parameter int BLOCK_CYCLES = 1,  // after a block's last byte,
  parameter int BYTE_CYCLES  = 1   // and after any other handshake
) (
  input  logic         clock, clear, valid, finish, result_ready, decrypt, short,
  input  logic [127:0] key,
  input  logic [7:0]   data,
  output logic         ready, result_valid, last,
  output logic [7:0]   result,

  input  logic         any_ready, any_result_valid, any_last,
  input  logic [7:0]   any_result,
  output logic         working, misused, must_hold, held_short, taken_decrypt,
  output logic [127:0] taken_key
);

  logic giving_q, whole_q, done_q;  // whole_q: the last byte taken ended a block
  logic [11:0] cycles_left_q;
  logic takes, finishes, gives;

  assign ready        = done_q ? any_ready : !giving_q && (any_ready || cycles_left_q == '0);
  assign result_valid = done_q ? any_result_valid : giving_q && (any_result_valid || cycles_left_q == '0);
  assign last         = any_last;
  assign result       = any_result;
  assign working      = !ready && !result_valid && !done_q;

  assign takes    = ready && valid;
  assign finishes = ready && finish && CIPHER == 0;
  assign gives    = result_valid && result_ready;
  assign misused  = finishes && (valid || !whole_q);

  always_ff @(posedge clock) begin
    cycles_left_q <= working ? cycles_left_q - 1'b1 : '0;
    if (takes || finishes || gives) cycles_left_q <= 12'(takes && last ? BLOCK_CYCLES : BYTE_CYCLES);
    if (takes) whole_q <= last;
    if (finishes || (takes && last && CIPHER != 0)) giving_q <= 1'b1;
    if (gives && last) {giving_q, done_q} <= {2{CIPHER == 0}};
    if (takes && CIPHER == 0) {must_hold, held_short} <= {1'b1, short};
    if (clear) begin
      {giving_q, whole_q, done_q, must_hold, held_short} <= '0;
      {taken_key, taken_decrypt} <= {key, decrypt};
      cycles_left_q <= 12'(CLEAR_CYCLES);
    end
  end

endmodule
