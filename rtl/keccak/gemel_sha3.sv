// SHA-3, SHAKE and Keccak-256 as an AXI4-Stream core: one packet in, one packet out.
// docs/stream-ports.md has the rules that all the cores share, docs/sha3-core.md the rest.
module gemel_sha3 #(
  parameter int DATA_WIDTH       = 64,    // 8, 16, 32 or 64
  parameter int MODES            = 'h7f,  // bit m keeps mode m of gemel_sha3_pkg
  parameter int ROUNDS_PER_CYCLE = 1,     // 1 or 2
  parameter int SAVE_STATE       = 0,     // 1 enables cfg_restore_i and cfg_save_i
  parameter int SQUEEZE_BUFFER   = 0,     // 1 sends SHAKE's output during the next permutation
  parameter int EARLY_STOP       = 0      // 1: in any cycle, cfg_mode_i[3] ends SHAKE's output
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
  input  logic [3:0]              cfg_mode_i,
  input  logic [31:0]             cfg_output_bits_i,  // SHAKE only
  input  logic                    cfg_restore_i,      // the packet starts with a 200-byte state
  input  logic                    cfg_save_i,         // whole blocks in, no padding, the state out

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,       // all ones; with tlast, any run from bit 0
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,       // unused high bits of the last byte

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser        // error; only on an empty tlast beat
);

  localparam int StateBits = 1600;
  localparam int BeatBits = DATA_WIDTH > 0 ? DATA_WIDTH : 8;  // a divisor of 0 would hide the error
  localparam int NumModes = gemel_sha3_pkg::NumModes;

  if (DATA_WIDTH != 8 && DATA_WIDTH != 16 && DATA_WIDTH != 32 && DATA_WIDTH != 64)
  begin : g_bad_data_width
    $fatal(1, "DATA_WIDTH must be 8, 16, 32 or 64");
  end
  if (MODES < 1 || MODES >= 1 << NumModes) begin : g_bad_modes
    $fatal(1, "MODES must be from 'h01 to 'h7f, with a bit for each mode");
  end
  if (SAVE_STATE != 0 && SAVE_STATE != 1) begin : g_bad_save_state
    $fatal(1, "SAVE_STATE must be 0 or 1");
  end
  if (SQUEEZE_BUFFER != 0 && SQUEEZE_BUFFER != 1) begin : g_bad_squeeze_buffer
    $fatal(1, "SQUEEZE_BUFFER must be 0 or 1");
  end
  if (EARLY_STOP != 0 && EARLY_STOP != 1) begin : g_bad_early_stop
    $fatal(1, "EARLY_STOP must be 0 or 1");
  end

  // The most bits that pass in to the state, or out of it, between two permutations,
  // in whole beats.
  function automatic int widest_transfer(logic is_input);
    int widest, bits;
    widest = SAVE_STATE != 0 ? StateBits : 0;
    for (int m = 0; m < NumModes; m++) begin
      if (is_input || gemel_sha3_pkg::is_shake(m)) bits = gemel_sha3_pkg::rate_bits(m);
      else bits = gemel_sha3_pkg::strength_bits(m);
      if (MODES[m] && bits > widest) widest = bits;
    end
    return (widest + BeatBits - 1) / BeatBits * BeatBits;
  endfunction

  localparam int BufferBits = widest_transfer(1'b1);
  localparam int ResultBits = widest_transfer(1'b0);
  localparam int IndexWidth = $clog2(StateBits / BeatBits);
  localparam logic HasShake = MODES[gemel_sha3_pkg::Shake128] || MODES[gemel_sha3_pkg::Shake256];
  localparam int LengthWidth = HasShake ? 32 : $clog2(ResultBits + 1);
  localparam int FirstMode = $clog2(MODES & -MODES);

  logic clear;
  assign clear = !aresetn || abort_i;

  // ---- Configuration

  logic mode_known, restore, save, stop, extendable_d, extendable_q;
  logic [3:0] mode;
  logic [IndexWidth-1:0] last_index_d, last_index_q;
  logic [7:0] suffix_d, suffix_q;
  logic [LengthWidth-1:0] output_bits_d, output_bits_q;

  assign stop    = EARLY_STOP != 0 && cfg_mode_i[3];
  assign mode    = {EARLY_STOP == 0 && cfg_mode_i[3], cfg_mode_i[2:0]};
  assign restore = SAVE_STATE != 0 && cfg_restore_i;
  assign save    = SAVE_STATE != 0 && cfg_save_i;

  // An unknown mode runs as the first known one, so that a core with one mode decodes nothing.
  always_comb begin
    mode_known    = 1'b0;
    extendable_d  = 1'b0;
    last_index_d  = '0;
    suffix_d      = '0;
    output_bits_d = '0;
    for (int m = FirstMode; m < NumModes; m++) begin
      if (m == FirstMode || (1'(MODES >> m) && mode == 4'(m))) begin
        mode_known    = mode == 4'(m);
        extendable_d  = gemel_sha3_pkg::is_shake(m) && !save;
        last_index_d  = IndexWidth'(gemel_sha3_pkg::rate_bits(m) / BeatBits - 1);
        suffix_d      = gemel_sha3_pkg::suffix(m);
        output_bits_d = LengthWidth'(
            gemel_sha3_pkg::is_shake(m) ? cfg_output_bits_i : gemel_sha3_pkg::strength_bits(m));
      end
    end
    if (save) output_bits_d = LengthWidth'(StateBits);
  end

  // No reset: these hold no secret, and synthesis can then fold them when the ports are constant.
  always_ff @(posedge aclk) begin
    if (cfg_valid_i && cfg_ready_o) begin
      extendable_q  <= extendable_d;
      last_index_q  <= last_index_d;
      suffix_q      <= suffix_d;
      output_bits_q <= output_bits_d;
    end
  end

  // ---- Beats to padded blocks

  logic loader_idle, write;
  logic [IndexWidth-1:0] write_index;
  logic [DATA_WIDTH-1:0] write_data;
  logic job_valid, job_ready, job_state, job_block, job_last, job_save, job_error;
  logic unused_job_first;

  gemel_hash_loader #(
    .DATA_WIDTH (DATA_WIDTH),
    .INDEX_WIDTH(IndexWidth),
    .STATE_BITS (StateBits),
    .KECCAK     (1)
  ) u_loader (
    .clk_i        (aclk),
    .rst_ni       (aresetn),
    .abort_i,
    .idle_o       (loader_idle),
    .cfg_valid_i,
    .cfg_ready_o,
    .cfg_illegal_i(!mode_known || restore != cfg_restore_i || save != cfg_save_i),
    .cfg_restore_i(restore),
    .cfg_save_i   (save),
    .last_index_i (last_index_q),
    .suffix_i     (suffix_q),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tdata,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .room_i       (1'b1),
    .write_o      (write),
    .write_index_o(write_index),
    .write_data_o (write_data),
    .job_valid_o  (job_valid),
    .job_ready_i  (job_ready),
    .job_first_o  (unused_job_first),
    .job_state_o  (job_state),
    .job_block_o  (job_block),
    .job_last_o   (job_last),
    .job_save_o   (job_save),
    .job_error_o  (job_error)
  );

  logic job_taken;
  logic [BufferBits-1:0] buffered;
  logic [StateBits-1:0] closing_bit;

  assign job_taken = job_valid && job_ready;

  gemel_block_buffer #(
    .DATA_WIDTH (DATA_WIDTH),
    .INDEX_WIDTH(IndexWidth),
    .BLOCK_BITS (BufferBits)
  ) u_buffer (
    .clk_i  (aclk),
    .clear_i(clear || job_taken),
    .write_i(write),
    .index_i(write_index),
    .data_i (write_data),
    .block_o(buffered)
  );

  // The padding's closing bit is the last of the rate. The loader has kept that place free.
  always_comb begin
    closing_bit = '0;
    for (int m = 0; m < NumModes; m++) begin
      if (1'(MODES >> m)) begin
        closing_bit[gemel_sha3_pkg::rate_bits(m)-1] =
            job_last && last_index_q == IndexWidth'(gemel_sha3_pkg::rate_bits(m) / BeatBits - 1);
      end
    end
  end

  // ---- The permutation. Its state is zero between messages, so absorbing a saved state loads it.

  logic permute_ready, permute_idle, unloading, squeeze, permute_again, wipe;
  logic [StateBits-1:0] state;

  assign job_ready = permute_ready && !unloading;

  gemel_keccak_permute #(
    .STATE_WIDTH     (StateBits),
    .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE)
  ) u_permute (
    .clk_i    (aclk),
    .clear_i  (clear || wipe),
    .valid_i  (unloading ? permute_again : job_valid),
    .ready_o  (permute_ready),
    .absorb_i (!unloading && (job_block || job_state)),
    .permute_i(unloading || job_block),
    .block_i  (StateBits'(buffered) | closing_bit),
    .idle_o   (permute_idle),
    .state_o  (state)
  );

  // ---- State to beats

  logic unloader_idle, result_valid, unused_capacity;
  logic [ResultBits-1:0] result;
  assign unused_capacity = ^state;

  if (SQUEEZE_BUFFER != 0) begin : g_buffered
    logic unused_idle;
    assign unused_idle = permute_idle;

    gemel_squeeze_buffer #(
      .BLOCK_BITS(ResultBits)
    ) u_squeeze (
      .clk_i          (aclk),
      .clear_i        (clear || wipe),
      .wanted_i       (unloading),
      .permute_o      (permute_again),
      .permute_ready_i(permute_ready),
      .state_i        (ResultBits'(state)),
      .valid_o        (result_valid),
      .next_i         (squeeze),
      .block_o        (result)
    );
  end else begin : g_direct
    assign permute_again = squeeze;
    assign result_valid  = permute_idle;
    assign result        = ResultBits'(state);
  end

  // A digest or a saved state is never cut short.
  logic stoppable_q;

  always_ff @(posedge aclk) begin
    if (!unloading) stoppable_q <= extendable_q;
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
    .length_i      (output_bits_q),
    .squeezes_i    (HasShake && !job_save),
    .last_index_i  (last_index_q),
    .stop_i        (stop && stoppable_q),
    .busy_o        (unloading),
    .result_valid_i(result_valid),
    .result_i      (result),
    .squeeze_o     (squeeze),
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
