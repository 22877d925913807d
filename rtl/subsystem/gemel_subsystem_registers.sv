// The subsystem's own registers, but for the keys: CLAIM, a MAC's settings, and the DMA's pieces.
module gemel_subsystem_registers #(
  parameter int ADDR_WIDTH = 32
) (
  input  logic                  aclk,
  input  logic                  aresetn,

  // An access, as gemel_axil_port gives it, unless CLAIM keeps it out.
  input  logic                  write_i,
  input  logic                  read_i,
  input  logic                  is_secure_i,
  input  logic [11:0]           address_i,
  input  logic [31:0]           data_i,
  input  logic [3:0]            strobe_i,
  output logic                  accept_o,
  output logic [31:0]           data_o,

  input  logic                  busy_i,
  output logic                  sets_o,          // a whole word is written between jobs
  output logic                  fail_o,          // a piece is lost, so the job would be wrong
  input  logic [4:0]            port_uses_i,
  input  logic [5:0]            loaded_uses_i,

  output logic                  claimed_o,
  output logic [511:0]          tag_o,
  output logic [255:0]          custom_o,
  output logic [5:0]            custom_bytes_o,

  // A piece's length is data_i.
  output logic                  source_valid_o,
  input  logic                  source_ready_i,
  output logic [ADDR_WIDTH-1:0] source_o,
  output logic                  source_last_o,
  output logic                  target_valid_o,
  input  logic                  target_ready_i,
  output logic [ADDR_WIDTH-1:0] target_o
);

  logic is_whole;
  logic [31:0] offset;

  assign offset   = 32'(address_i);
  assign is_whole = write_i && &strobe_i;
  assign sets_o   = is_whole && !busy_i;

  // ---- A claim can be made at any time, but not given up during a job

  logic sets_claim;

  assign sets_claim = is_whole && offset == gemel_subsystem_pkg::ClaimOffset && is_secure_i &&
                      (data_i == 32'd1 || (data_i == 32'd0 && !busy_i));

  always_ff @(posedge aclk) claimed_o <= aresetn && (sets_claim ? data_i[0] : claimed_o);

  // ---- A MAC's settings

  localparam int TagWords = gemel_subsystem_pkg::TagWords;
  localparam int Words = TagWords + gemel_subsystem_pkg::CustomWords;

  logic sets_length;
  logic [Words-1:0] sets_word;
  logic [Words-1:0][31:0] words_q;

  assign sets_length = sets_o && offset == gemel_subsystem_pkg::CustomBytesOffset && data_i <= 32;
  assign {custom_o, tag_o} = words_q;

  always_ff @(posedge aclk) begin
    if (!aresetn) custom_bytes_o <= '0;
    else if (sets_length) custom_bytes_o <= data_i[5:0];
  end

  for (genvar w = 0; w < Words; w++) begin : g_word
    localparam int Offset = w < TagWords ? gemel_subsystem_pkg::TagOffset + 4 * w
                                         : gemel_subsystem_pkg::CustomOffset + 4 * (w - TagWords);

    assign sets_word[w] = sets_o && offset == Offset;

    always_ff @(posedge aclk) begin
      if (!aresetn) words_q[w] <= '0;
      else if (sets_word[w]) words_q[w] <= data_i;
    end
  end

  // ---- Pieces. One that comes at the wrong time fails the job, and is no bus error, because the
  // job may just have failed by itself.

  localparam logic [63:0] Reach = ~({64{1'b1}} << ADDR_WIDTH);

  logic names_source, names_target, is_source, is_target, is_piece, takes_piece, unused_high_bits;
  logic [1:0][31:0] source_q, target_q;
  logic [31:0] reach;

  assign names_source   = offset >> 3 == gemel_subsystem_pkg::SourceOffset >> 3;
  assign names_target   = offset >> 3 == gemel_subsystem_pkg::TargetOffset >> 3;
  assign source_last_o  = offset == gemel_subsystem_pkg::SourceLastOffset;
  assign is_source      = offset == gemel_subsystem_pkg::SourceBytesOffset || source_last_o;
  assign is_target      = offset == gemel_subsystem_pkg::TargetBytesOffset;
  assign is_piece       = names_source || names_target || is_source || is_target;
  assign reach          = offset[2] ? Reach[63:32] : Reach[31:0];
  assign takes_piece    = is_whole && (is_source || is_target || (is_piece && (data_i & ~reach) == '0));
  assign source_valid_o = takes_piece && is_source;
  assign target_valid_o = takes_piece && is_target;
  assign fail_o = (write_i && strobe_i != '0 && is_piece && !takes_piece) ||
                  (source_valid_o && !source_ready_i) || (target_valid_o && !target_ready_i);

  // A low word zeroes its high one, which 32-bit software then need never write.
  always_ff @(posedge aclk) begin
    if (!aresetn) {source_q, target_q} <= '0;
    else if (takes_piece && names_source) source_q <= offset[2] ? {data_i, source_q[0]} : 64'(data_i);
    else if (takes_piece && names_target) target_q <= offset[2] ? {data_i, target_q[0]} : 64'(data_i);
  end

  assign source_o         = ADDR_WIDTH'(source_q);
  assign target_o         = ADDR_WIDTH'(target_q);
  assign unused_high_bits = ^{source_q, target_q};

  // ---- Reads. The word beside CLAIM is there for an adapter from a 64-bit bus.

  logic reads;

  assign reads  = read_i && offset >> 4 == gemel_subsystem_pkg::ClaimOffset >> 4;
  assign data_o = offset == gemel_subsystem_pkg::ClaimOffset ? 32'(claimed_o) :
                  offset == gemel_subsystem_pkg::PortUsesOffset ? 32'(port_uses_i) :
                  offset == gemel_subsystem_pkg::LoadedUsesOffset ? 32'(loaded_uses_i) : '0;

  assign accept_o = reads || sets_claim || sets_length || sets_word != '0 || takes_piece;

endmodule
