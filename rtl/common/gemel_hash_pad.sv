// Pads one beat, combinationally: what follows the message's last bit becomes the suffix and then
// zeros. A beat that is all message passes unchanged, and spills the whole suffix.
module gemel_hash_pad #(
  parameter int DATA_WIDTH = 64,
  // 1: bytes fill from the low bit, and one more bit must fit after the suffix.
  // 0: bytes fill from the high bit, as in LSH.
  parameter int KECCAK     = 0
) (
  input  logic [DATA_WIDTH-1:0]   data_i,
  input  logic [DATA_WIDTH/8-1:0] keep_i,         // a run of ones from bit 0
  input  logic [2:0]              unused_bits_i,  // of the last kept byte
  input  logic [7:0]              suffix_i,       // the byte that follows a whole-byte message

  output logic [DATA_WIDTH-1:0]   data_o,
  output logic                    spills_o,       // the padding needs one more beat,
  output logic [7:0]              spill_o         // which starts with this byte
);

  localparam int Bytes = DATA_WIDTH / 8;

  // The suffix starts in the first byte that is not all message, and may run into the next.
  logic [Bytes-1:0] whole;
  logic [Bytes:0] starts, continues;

  assign whole     = unused_bits_i == '0 ? keep_i : Bytes'({1'b0, keep_i} >> 1);
  assign starts    = {whole, 1'b1} & ~{1'b0, whole};
  assign continues = starts << 1;

  logic [2:0] used_bits;
  logic [7:0] used_mask, head, tail;

  assign used_bits = -unused_bits_i;
  if (KECCAK != 0) begin : g_low_bit_first
    assign used_mask    = ~(8'hff << used_bits);
    assign {tail, head} = {8'h00, suffix_i} << used_bits;
  end else begin : g_high_bit_first
    assign used_mask = ~(8'hff >> used_bits);
    assign head      = suffix_i >> used_bits;
    assign tail      = '0;
  end

  for (genvar b = 0; b < Bytes; b++) begin : g_byte
    logic [7:0] message_mask, padding;
    assign message_mask   = whole[b] ? 8'hff : keep_i[b] ? used_mask : 8'h00;
    assign padding        = (starts[b] ? head : 8'h00) | (continues[b] ? tail : 8'h00);
    assign data_o[8*b+:8] = (data_i[8*b+:8] & message_mask) | padding;
  end

  assign spills_o = starts[Bytes] || (KECCAK != 0 && continues[Bytes] && {tail, head[7]} != '0);
  assign spill_o  = starts[Bytes] ? suffix_i : tail;

endmodule
