// Whether a beat is well formed: all are whole but the last, which keeps any run of bytes from the
// first, and whose tuser needs a byte to apply to.
module gemel_beat_shape #(
  parameter int DATA_WIDTH = 64
) (
  input  logic [DATA_WIDTH/8-1:0] keep_i,
  input  logic                    last_i,
  input  logic [2:0]              unused_bits_i,
  output logic                    well_formed_o
);

  logic is_run;

  assign is_run = (keep_i & (keep_i + 1'b1)) == '0;
  assign well_formed_o = last_i ? is_run && (keep_i != '0 || unused_bits_i == '0)
                                : keep_i == '1 && unused_bits_i == '0;

endmodule
