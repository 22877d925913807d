`include "checks.svh"

// The registers from CLAIM on, but for the keys: which accesses succeed, and what they do.
module own_monitor import gemel_checker_pkg::*; #(
  parameter int ADDR_WIDTH
) (
  input  logic            aclk, aresetn,
  input  logic            writing, reading, is_secure, busy_q, key_is_set, locked_q,
  input  logic [11:0]     offset,
  input  logic [31:0]     data,
  input  logic [3:0]      strobe,
  input  logic [2:1][4:0] uses_q,
  output logic            sets, succeeds,
  output logic [31:0]     read_value,

  output logic            claimed_q,
  output logic [511:0]    tag_q,
  output logic [255:0]    custom_q,
  output logic [5:0]      custom_bytes_q,

  input  logic            source_ready, target_ready,
  output logic            gives_source, gives_target, loses_piece,
  output logic [63:0]     source_q, target_q
);

  logic is_whole, claims, sets_length, sets_word, names_piece, is_length, fits;
  logic [63:0] address;

  assign is_whole    = writing && strobe == '1;
  assign sets        = is_whole && !busy_q;
  assign claims      = is_whole && offset == Claim && is_secure && data <= 1 && (data[0] || !busy_q);
  assign sets_length = sets && offset == CustomBytes && data <= 32;
  assign sets_word   = sets && offset >= Custom && offset < Tag + 64;

  assign names_piece  = writing && strobe != '0 && offset >= Source && offset <= TargetBytes;
  assign is_length    = offset == SourceBytes || offset == SourceLast || offset == TargetBytes;
  assign address      = offset[2] ? {data, offset < Target ? source_q[31:0] : target_q[31:0]} : 64'(data);
  assign fits         = names_piece && is_whole && (is_length || 65'(address) < 65'd1 << ADDR_WIDTH);
  assign gives_source = fits && is_length && offset < Target;
  assign gives_target = fits && offset == TargetBytes;
  assign loses_piece  = names_piece && (!fits || (gives_source && !source_ready) || (gives_target && !target_ready));

  assign succeeds = reading ? offset < CustomBytes :
                    writing && (strobe == '0 || claims || sets_length || sets_word || fits || key_is_set);
  assign read_value = offset == Claim ? 32'(claimed_q) : offset == PortUses ? 32'(uses_q[1]) :
                      offset == LoadedUses ? 32'({locked_q, uses_q[2]}) : '0;

  always_ff @(posedge aclk) begin
    if (claims) claimed_q <= data[0];
    if (sets_length) custom_bytes_q <= data[5:0];
    for (int w = 0; w < 8; w++) if (sets && offset == Custom + 12'(4 * w)) custom_q[32*w+:32] <= data;
    for (int w = 0; w < 16; w++) if (sets && offset == Tag + 12'(4 * w)) tag_q[32*w+:32] <= data;
    if (fits && !is_length && offset < Target) source_q <= address;
    if (fits && !is_length && offset >= Target) target_q <= address;
    if (!aresetn) {claimed_q, custom_bytes_q, custom_q, tag_q, source_q, target_q} <= '0;
  end

endmodule
