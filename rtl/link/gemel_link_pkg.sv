// The serial link's protocol, which docs/boards.md describes.
package gemel_link_pkg;

  localparam logic [7:0] Version = 8'd1;

  // SLIP (RFC 1055).
  localparam logic [7:0] Delimiter = 8'hc0;
  localparam logic [7:0] Escape = 8'hdb;
  localparam logic [7:0] EscapedDelimiter = 8'hdc;
  localparam logic [7:0] EscapedEscape = 8'hdd;

  // The command byte is Identify, or Data with these flags and, in bits 2:0, the unused bits.
  localparam logic [7:0] Identify = 8'h00;
  localparam logic [7:0] Data = 8'h40;
  localparam logic [7:0] First = 8'h10;
  localparam logic [7:0] Last = 8'h20;

  // The last byte of a reply.
  localparam logic [2:0] Ok = 3'd0;
  localparam logic [2:0] Damaged = 3'd1;
  localparam logic [2:0] Malformed = 3'd2;
  localparam logic [2:0] OutOfOrder = 3'd3;
  localparam logic [2:0] NoSuchCore = 3'd4;
  localparam logic [2:0] Refused = 3'd5;

  // zlib's CRC-32. From all ones, a frame and its own checksum leave the residue.
  localparam logic [31:0] CrcPolynomial = 32'hedb88320;
  localparam logic [31:0] CrcResidue = 32'hdebb20e3;

  function automatic logic [31:0] crc_update(logic [31:0] crc, logic [7:0] data);
    logic [31:0] next;
    next = crc ^ 32'(data);
    for (int i = 0; i < 8; i++) next = (next >> 1) ^ (next[0] ? CrcPolynomial : 32'd0);
    return next;
  endfunction

endpackage
