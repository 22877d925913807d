// Frames a packet as it goes: a delimiter, the bytes and their checksum escaped, a delimiter.
module gemel_link_sender (
  input  logic       clk_i,
  input  logic       rst_ni,

  // A byte counts only on the edge that takes it, so an offer may be withdrawn.
  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] data_i,
  input  logic       last_i,

  output logic       valid_o,
  input  logic       ready_i,
  output logic [7:0] data_o
);

  typedef enum logic [1:0] {
    Open,
    Body,
    Checksum,
    Close
  } phase_e;

  phase_e phase_q;
  logic [31:0] crc_q;
  logic [1:0] index_q;
  logic owes_q, owes_delimiter_q;  // the second byte of an escape, and which

  logic [7:0] plain;
  logic special, sent;

  assign plain   = phase_q == Body ? data_i : ~crc_q[7:0];
  assign special = plain == gemel_link_pkg::Delimiter || plain == gemel_link_pkg::Escape;
  assign valid_o = valid_i || owes_q || phase_q == Checksum || phase_q == Close;
  assign ready_o = ready_i && !owes_q && phase_q == Body;
  assign sent    = valid_o && ready_i;

  always_comb begin
    data_o = special ? gemel_link_pkg::Escape : plain;
    if (phase_q == Open || phase_q == Close) data_o = gemel_link_pkg::Delimiter;
    if (owes_q) begin
      data_o = owes_delimiter_q ? gemel_link_pkg::EscapedDelimiter : gemel_link_pkg::EscapedEscape;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      phase_q <= Open;
      owes_q  <= 1'b0;
    end else if (sent && owes_q) begin
      owes_q <= 1'b0;
    end else if (sent) begin
      owes_q           <= special && (phase_q == Body || phase_q == Checksum);
      owes_delimiter_q <= plain == gemel_link_pkg::Delimiter;
      index_q          <= phase_q == Checksum ? index_q + 1'b1 : '0;
      // Fed its own low byte, the CRC just shifts the next one down.
      crc_q <= phase_q == Open ? '1
          : gemel_link_pkg::crc_update(crc_q, phase_q == Body ? data_i : crc_q[7:0]);
      case (phase_q)
        Open:     phase_q <= Body;
        Body:     if (last_i) phase_q <= Checksum;
        Checksum: if (index_q == 2'd3) phase_q <= Close;
        default:  phase_q <= Open;
      endcase
    end
  end

endmodule
