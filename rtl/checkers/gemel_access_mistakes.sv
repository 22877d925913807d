// What is wrong with an access to gemel_accel's registers. It is proved to refuse an access at once
// exactly when one of these outputs is high.
module gemel_access_mistakes (
  input  logic        write_i,
  input  logic        read_i,
  input  logic [11:0] offset_i,     // of a whole word
  input  logic [2:0]  command_i,    // the low bits of the data
  input  logic [3:0]  strobe_i,

  input  logic        busy_i,
  input  logic        streaming_i,
  input  logic [5:0]  last_bits_i,

  output logic        unmapped_o,   // an unknown address, or the wrong direction
  output logic        no_job_o,     // for a DATA register to serve
  output logic        partial_word_o,
  output logic        too_many_bits_o,
  output logic        second_start_o
);

  logic writes, pushes, pops, readable, writable;

  // A write with no strobes is no write, and a read is allowed of both words in a 64-bit pair.
  assign writes = write_i && strobe_i != '0;
  assign pushes = writes && offset_i >> 3 == gemel_checker_pkg::DataIn >> 3;
  assign pops   = read_i && offset_i == gemel_checker_pkg::DataOut;

  assign readable = offset_i < gemel_checker_pkg::DataIn ||
                    offset_i >> 3 == gemel_checker_pkg::DataOut >> 3;
  assign writable =
      (offset_i >= gemel_checker_pkg::Command && offset_i <= gemel_checker_pkg::Progress) ||
      (offset_i >= gemel_checker_pkg::Config && offset_i <= gemel_checker_pkg::LastBits) ||
      (offset_i >= gemel_checker_pkg::Key && offset_i < gemel_checker_pkg::Iv + 12'd8) || pushes;

  assign unmapped_o      = (writes && !writable) || (read_i && !readable);
  assign no_job_o        = (pushes || pops) && (!busy_i || streaming_i);
  assign partial_word_o  = pushes && strobe_i != '1;
  assign too_many_bits_o = writes && offset_i == gemel_checker_pkg::DataLast && last_bits_i > 6'd32;
  assign second_start_o  = write_i && offset_i == gemel_checker_pkg::Command && strobe_i[0] &&
                           command_i == 3'b001 && busy_i;

endmodule
