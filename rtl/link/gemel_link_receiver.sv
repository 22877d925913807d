// Collects a frame in a block RAM, and passes it on only once its checksum is known.
//
// A good frame comes out without its checksum, and a bad one as a single byte with damaged_o. One
// too short to be a request is line noise, and is ignored. While a frame is being passed on there
// is no room for another: what arrives is lost, and the rest of that frame counts as damaged.
// A frame may hold a key, so it is gone from the RAM within FRAME_BYTES idle cycles of its end.
module gemel_link_receiver #(
  parameter int FRAME_BYTES = 1024  // a power of two
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       valid_i,
  input  logic [7:0] data_i,

  output logic       valid_o,
  input  logic       ready_i,
  output logic [7:0] data_o,
  output logic       last_o,
  output logic       damaged_o
);

  localparam int AddressWidth = $clog2(FRAME_BYTES);
  localparam int CrcBytes = 4;
  localparam int ShortestFrame = 2 + CrcBytes;

  logic [7:0] buffer[FRAME_BYTES];
  logic [AddressWidth:0] length_q;  // while passing a frame on, the bytes that remain
  logic [AddressWidth-1:0] read_q;
  logic [31:0] crc_q;
  logic passing_q, escaped_q, overflow_q;

  logic arrives, closes, escapes, stores, full;
  logic [7:0] unescaped;

  assign arrives = valid_i && !passing_q;
  assign closes  = arrives && data_i == gemel_link_pkg::Delimiter;
  assign escapes = arrives && data_i == gemel_link_pkg::Escape && !escaped_q;
  assign stores  = arrives && !closes && !escapes;
  assign full    = length_q[AddressWidth];
  assign last_o  = damaged_o || length_q == (AddressWidth + 1)'(CrcBytes + 1);

  always_comb begin
    unescaped = data_i;
    if (escaped_q && data_i == gemel_link_pkg::EscapedDelimiter) unescaped = gemel_link_pkg::Delimiter;
    if (escaped_q && data_i == gemel_link_pkg::EscapedEscape) unescaped = gemel_link_pkg::Escape;
  end

  // Idle cycles write zeros round and round the RAM, past the frame that is arriving. Any start
  // will do, so nothing resets the address, and nothing can keep it from a word.
  /* verilator lint_off PROCASSINIT */
  logic [AddressWidth-1:0] sweep_q = '0;
  /* verilator lint_on PROCASSINIT */
  logic [AddressWidth-1:0] write_address;
  logic sweeps;

  assign sweeps        = !passing_q && !stores;
  assign write_address = stores ? length_q[AddressWidth-1:0] : sweep_q;

  always_ff @(posedge clk_i) begin
    if (sweeps) sweep_q <= sweep_q + 1'b1;
    if ((stores && !full) || (sweeps && {1'b0, sweep_q} >= length_q)) begin
      buffer[write_address] <= stores ? unescaped : '0;
    end
    data_o <= passing_q ? buffer[read_q] : '0;
  end

  logic taken, too_short;
  assign taken     = valid_o && ready_i;
  assign too_short = length_q < (AddressWidth + 1)'(ShortestFrame);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (taken && last_o) || (closes && too_short)) begin
      length_q   <= '0;
      read_q     <= '0;
      crc_q      <= '1;
      passing_q  <= 1'b0;
      escaped_q  <= 1'b0;
      overflow_q <= 1'b0;
      valid_o    <= 1'b0;
      damaged_o  <= 1'b0;
    end else begin
      valid_o <= passing_q && !taken;  // the RAM needs a cycle for each byte
      if (arrives) escaped_q <= escapes;
      if (stores) begin
        crc_q <= gemel_link_pkg::crc_update(crc_q, unescaped);
        if (full) overflow_q <= 1'b1;
        else length_q <= length_q + 1'b1;
      end
      if (closes) begin
        passing_q <= 1'b1;
        damaged_o <= overflow_q || crc_q != gemel_link_pkg::CrcResidue;
      end
      if (taken) begin
        length_q <= length_q - 1'b1;
        read_q   <= read_q + 1'b1;
      end
    end
  end

endmodule
