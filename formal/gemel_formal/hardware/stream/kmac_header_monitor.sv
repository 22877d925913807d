`include "checks.svh"

// What SP 800-185 puts before a message, by each byte's offset in its bytepad():
//
//   1, rate, encode_string(N), encode_string(S)      and in KMAC then
//   1, rate, encode_string(K)
//
// The encoder gives exactly these bytes, and marks the last of each line.
module kmac_header_monitor #(
  parameter int KEY_BYTES, NAME_BYTES, CUSTOM_BYTES
) (
  input logic                      aclk, started, clear,
  input logic                      configured,
  input logic                      begins,  // and the settings call for a header
  input logic                      cfg_keyed,
  input logic [8*KEY_BYTES-1:0]    cfg_key,
  input logic [8*NAME_BYTES-1:0]   cfg_name_i,
  input logic [8*CUSTOM_BYTES-1:0] cfg_custom_i,
  input logic [15:0]               cfg_key_bytes_i, cfg_name_bytes_i, cfg_custom_bytes_i,
  input logic [7:0]                rate_q,
  input logic [8*KEY_BYTES-1:0]    held_key,
  input logic [16*KEY_BYTES+15:0]  key_registers,
  input logic                      header_due, header_written, header_last,
  input logic [7:0]                header_byte
);

  logic due_q, keyed_q, at_key_q;
  logic [15:0] offset_q, key_bytes_q, name_bytes_q, custom_bytes_q;
  logic [8*KEY_BYTES-1:0] key_q;
  logic [8*NAME_BYTES-1:0] name_q;
  logic [8*CUSTOM_BYTES-1:0] custom_q;

  // The bytes of left_encode(8 * length).
  function automatic logic [15:0] lead_of(logic [15:0] length);
    return length < 16'd32 ? 16'd2 : 16'd3;
  endfunction

  logic at_name, last;
  logic [15:0] custom_start, start, length, bits, lead, place, index;
  logic [7:0] contents, expected;

  assign custom_start = 16'd2 + lead_of(name_bytes_q) + name_bytes_q;
  assign at_name      = !at_key_q && offset_q < custom_start;
  assign start        = at_key_q || at_name ? 16'd2 : custom_start;
  assign length       = at_key_q ? key_bytes_q : at_name ? name_bytes_q : custom_bytes_q;
  assign bits         = length << 3;
  assign lead         = lead_of(length);
  assign place        = offset_q - start;  // in the encode_string()
  assign index        = place - lead;
  assign last         = !at_name && offset_q == start + lead + length - 16'd1;

  // A witness for index + 1, which spares the solver the sums.
  logic [15:0] count;
  `LEMMA(counts_the_contents, !due_q || offset_q < 16'd2 || place < lead || count == index + 16'd1)

  always_comb begin
    contents = '0;
    for (int i = 0; i < KEY_BYTES; i++) if (at_key_q && count == i + 1) contents = key_q[8*i+:8];
    for (int i = 0; i < NAME_BYTES; i++) if (at_name && count == i + 1) contents = name_q[8*i+:8];
    for (int i = 0; i < CUSTOM_BYTES; i++) if (!at_key_q && !at_name && count == i + 1) contents = custom_q[8*i+:8];
  end

  always_comb begin
    if (offset_q == 16'd0) expected = 8'd1;
    else if (offset_q == 16'd1) expected = rate_q;
    else if (place == 16'd0) expected = 8'(lead - 16'd1);
    else if (place == lead - 16'd1) expected = bits[7:0];
    else if (place < lead) expected = bits[15:8];
    else expected = contents;
  end

  always_ff @(posedge aclk) begin
    if (begins) begin
      {due_q, keyed_q, key_q, custom_q} <= {1'b1, cfg_keyed, cfg_key, cfg_custom_i};
      {key_bytes_q, name_bytes_q, custom_bytes_q} <= {cfg_key_bytes_i, cfg_name_bytes_i, cfg_custom_bytes_i};
      name_q <= cfg_name_i;
      if (cfg_keyed) {name_q[31:0], name_bytes_q} <= {32'h43414d4b, 16'd4};
    end
    if (header_written) offset_q <= offset_q + 1'b1;
    if (header_written && last) {offset_q, due_q, at_key_q} <= {16'd0, {2{keyed_q && !at_key_q}}};
    if (clear) {offset_q, due_q, at_key_q} <= '0;
  end

  `LEMMA(header_lasts, header_due == due_q)
  `LEMMA(header_is_encoded, !due_q || (header_byte == expected && header_last == last))
  `LEMMA(key_is_held, !due_q || held_key == (keyed_q ? key_q : '0))

  // Nothing of the key stays for more than a cycle after its encoding, or after illegal settings.
  logic rested_q;
  always_ff @(posedge aclk) rested_q <= !due_q && !configured;
  `LEMMA(key_is_wiped, !rested_q || key_registers == '0)

  `include "kmac_header_invariants.svh"

endmodule
