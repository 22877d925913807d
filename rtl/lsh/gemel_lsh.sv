// LSH-256 or LSH-512 as an AXI4-Stream core: one packet in, one packet out.
// docs/stream-ports.md has the rules that all the cores share, docs/lsh-core.md the rest.
module gemel_lsh #(
  parameter int DATA_WIDTH    = 64,  // 8, 16, 32, 64, 128 or 256
  parameter int WORD_WIDTH    = 32,  // 32 for LSH-256, 64 for LSH-512
  parameter int MIX_UNITS     = 8,   // 1, 2, 4, 8 or 16
  parameter int DOUBLE_BUFFER = 1,   // 1 loads a block while the previous one is compressed
  parameter int SAVE_STATE    = 0,   // 1 enables cfg_restore_i and cfg_save_i
  parameter int SPLIT_STEPS   = 0    // with 8 units, 1 builds even and odd steps apart, for speed
) (
  input  logic                    aclk,
  input  logic                    aresetn,
  // Drops and zeroizes all that was taken up to and including this edge. The rest of an open input
  // packet is then taken and discarded, up to its tlast.
  input  logic                    abort_i,
  output logic                    idle_o,             // no message and no packet is under way

  // One handshake before each message. The values count on that edge only.
  input  logic                    cfg_valid_i,
  output logic                    cfg_ready_o,
  input  logic [9:0]              cfg_output_bits_i,  // 224 or 256; for LSH-512 also 384 or 512
  input  logic                    cfg_restore_i,      // the packet starts with a chaining value
  input  logic                    cfg_save_i,         // whole blocks in, the chaining value out

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,       // all ones; with tlast, any run from bit 0
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,       // unused low bits of the last byte

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser        // error; only on an empty tlast beat
);

  if (DATA_WIDTH < 8 || DATA_WIDTH > 256 || (DATA_WIDTH & (DATA_WIDTH - 1)) != 0)
  begin : g_bad_data_width
    $fatal(1, "DATA_WIDTH must be 8, 16, 32, 64, 128 or 256");
  end
  if (DOUBLE_BUFFER != 0 && DOUBLE_BUFFER != 1) begin : g_bad_double_buffer
    $fatal(1, "DOUBLE_BUFFER must be 0 or 1");
  end
  if (SAVE_STATE != 0 && SAVE_STATE != 1) begin : g_bad_save_state
    $fatal(1, "SAVE_STATE must be 0 or 1");
  end

  localparam int BlockBits = 32 * WORD_WIDTH;
  localparam int StateBits = 16 * WORD_WIDTH;
  localparam int DigestBits = 8 * WORD_WIDTH;
  localparam int BlockBeats = BlockBits / DATA_WIDTH;
  localparam int IndexWidth = $clog2(BlockBeats);
  localparam int ResultBits = SAVE_STATE != 0 ? StateBits : DigestBits;
  localparam int LengthWidth = $clog2(ResultBits + 1);

  logic clear;
  assign clear = !aresetn || abort_i;

  // ---- Configuration

  localparam int Variants = WORD_WIDTH == 32 ? 2 : 4;
  localparam int VariantWidth = $clog2(Variants);
  localparam int IvWidth = WORD_WIDTH == 32 ? 32 : 64;  // so that a bad width reaches its own error

  function automatic int variant_bits(int variant);
    return variant == 0 ? 224 : 128 * (variant + 1);
  endfunction

  logic [StateBits-1:0] initial_values[Variants];
  logic [LengthWidth-1:0] digest_lengths[Variants];

  for (genvar v = 0; v < Variants; v++) begin : g_variant
    localparam logic [1023:0] Iv = gemel_lsh_pkg::initial_value(IvWidth, variant_bits(v));
    assign initial_values[v] = StateBits'(Iv);
    assign digest_lengths[v] = LengthWidth'(variant_bits(v));
  end

  logic length_known, restore, save;
  logic [VariantWidth-1:0] variant_d, variant_q;

  assign restore = SAVE_STATE != 0 && cfg_restore_i;
  assign save    = SAVE_STATE != 0 && cfg_save_i;

  always_comb begin
    length_known = 1'b0;
    variant_d    = '0;
    for (int v = 0; v < Variants; v++) begin
      if (cfg_output_bits_i == 10'(variant_bits(v))) begin
        length_known = 1'b1;
        variant_d    = VariantWidth'(v);
      end
    end
  end

  // No reset: this holds no secret, and synthesis can then fold it when the port is constant.
  always_ff @(posedge aclk) begin
    if (cfg_valid_i && cfg_ready_o) variant_q <= variant_d;
  end

  // ---- Beats to padded blocks

  logic loader_idle, room, write;
  logic [IndexWidth-1:0] write_index;
  logic [DATA_WIDTH-1:0] write_data;
  logic job_valid, job_ready, job_first, job_state, job_block, job_last, job_save, job_error;

  gemel_hash_loader #(
    .DATA_WIDTH (DATA_WIDTH),
    .INDEX_WIDTH(IndexWidth),
    .STATE_BITS (StateBits),
    .KECCAK     (0)
  ) u_loader (
    .clk_i        (aclk),
    .rst_ni       (aresetn),
    .abort_i,
    .idle_o       (loader_idle),
    .cfg_valid_i,
    .cfg_ready_o,
    .cfg_illegal_i(!length_known || restore != cfg_restore_i || save != cfg_save_i),
    .cfg_restore_i(restore),
    .cfg_save_i   (save),
    .last_index_i (IndexWidth'(BlockBeats - 1)),
    .suffix_i     (8'h80),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tdata,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .room_i       (room),
    .write_o      (write),
    .write_index_o(write_index),
    .write_data_o (write_data),
    .job_valid_o  (job_valid),
    .job_ready_i  (job_ready),
    .job_first_o  (job_first),
    .job_state_o  (job_state),
    .job_block_o  (job_block),
    .job_last_o   (job_last),
    .job_save_o   (job_save),
    .job_error_o  (job_error)
  );

  logic compress_ready, compress_idle, unloading, job_taken;
  logic [BlockBits-1:0] block;
  logic [BlockBits/8-1:0] block_strb;
  logic [StateBits/8-1:0] restore_strb;

  assign job_ready = compress_ready && !unloading;
  assign job_taken = job_valid && job_ready;

  if (DOUBLE_BUFFER != 0) begin : g_buffered
    gemel_block_buffer #(
      .DATA_WIDTH (DATA_WIDTH),
      .INDEX_WIDTH(IndexWidth),
      .BLOCK_BITS (BlockBits)
    ) u_buffer (
      .clk_i  (aclk),
      .clear_i(clear || job_taken),
      .write_i(write),
      .index_i(write_index),
      .data_i (write_data),
      .block_o(block)
    );

    assign room         = 1'b1;
    assign block_strb   = {BlockBits / 8{job_taken && job_block}};
    assign restore_strb = {StateBits / 8{job_taken && job_state}};
  end else begin : g_direct
    // Beats go straight into the compression function's own registers, between compressions.
    logic [BlockBits/8-1:0] strb;

    for (genvar i = 0; i < BlockBeats; i++) begin : g_strobe
      assign strb[i*DATA_WIDTH/8+:DATA_WIDTH/8] = write && write_index == IndexWidth'(i) ? '1 : '0;
    end

    assign room         = compress_idle && !unloading;
    assign block        = {BlockBeats{write_data}};
    assign block_strb   = job_state ? '0 : strb;
    assign restore_strb = job_state ? strb[StateBits/8-1:0] : '0;
  end

  // ---- The compression function

  logic load_iv, wipe;
  logic [StateBits-1:0] cv;

  assign load_iv = job_taken && job_first && !job_state;

  gemel_lsh_compress #(
    .WORD_WIDTH (WORD_WIDTH),
    .MIX_UNITS  (MIX_UNITS),
    .SPLIT_STEPS(SPLIT_STEPS)
  ) u_compress (
    .clk_i       (aclk),
    .clear_i     (clear || wipe),
    .cv_i        (job_state ? block[StateBits-1:0] : initial_values[variant_q]),
    .cv_strb_i   (load_iv ? '1 : restore_strb),
    .block_i     (block),
    .block_strb_i(block_strb),
    .valid_i     (job_valid && job_block && !unloading),
    .ready_o     (compress_ready),
    .idle_o      (compress_idle),
    .cv_o        (cv)
  );

  // ---- Chaining value to beats. The digest is the XOR of its halves.

  logic saving_q, unloader_idle, unused_squeeze;

  always_ff @(posedge aclk) begin
    if (!unloading) saving_q <= job_save;
  end

  gemel_hash_unloader #(
    .DATA_WIDTH  (DATA_WIDTH),
    .INDEX_WIDTH (IndexWidth),
    .LENGTH_WIDTH(LengthWidth),
    .RESULT_BITS (ResultBits)
  ) u_unloader (
    .clk_i         (aclk),
    .rst_ni        (aresetn),
    .abort_i,
    .idle_o        (unloader_idle),
    .start_i       (job_taken && job_last),
    .error_i       (job_error),
    .length_i      (job_save ? LengthWidth'(StateBits) : digest_lengths[variant_q]),
    .squeezes_i    (1'b0),
    .last_index_i  ({IndexWidth{1'b0}}),
    .stop_i        (1'b0),
    .busy_o        (unloading),
    .result_valid_i(compress_idle),
    .result_i      (ResultBits'(saving_q ? cv : cv ^ (cv >> DigestBits))),
    .squeeze_o     (unused_squeeze),
    .wipe_o        (wipe),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata,
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

  assign idle_o = loader_idle && unloader_idle;

endmodule
