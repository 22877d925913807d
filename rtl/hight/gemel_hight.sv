// HIGHT in ECB, CBC and CTR as an AXI4-Stream core: one packet in, one of the same length out.
// docs/stream-ports.md has the rules that all the cores share, docs/hight-core.md the rest.
module gemel_hight #(
  parameter int DATA_WIDTH       = 64,     // 8, 16, 32 or 64
  parameter int MODES            = 'b111,  // bit m keeps mode m
  parameter int PIPELINED        = 0,      // 1: a unit for each round, and a block every cycle
  parameter int ROUNDS_PER_CYCLE = 1,      // 1, 2 or 4, when not pipelined
  parameter int HOLD_KEY         = 0,      // 1: the pipeline holds one message's key at a time
  parameter int SHARED_ROUND     = 0       // 1: one round unit serves both directions, more slowly
) (
  input  logic                    aclk,
  input  logic                    aresetn,
  // Drops and zeroizes all that was taken up to and including this edge. The rest of an open input
  // packet is then taken and discarded, up to its tlast.
  input  logic                    abort_i,
  output logic                    idle_o,         // no message and no packet is under way

  // One handshake before each message. The values count on that edge only.
  input  logic                    cfg_valid_i,
  output logic                    cfg_ready_o,
  input  logic [2:0]              cfg_mode_i,     // 0 ECB, 1 CBC, 2 CTR
  input  logic                    cfg_decrypt_i,  // ignored in CTR
  input  logic [127:0]            cfg_key_i,      // byte 0, in KISA's order, in bits 7:0
  input  logic [63:0]             cfg_iv_i,       // likewise; in CTR, the first counter

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,   // all ones; with tlast, any run from bit 0
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,   // must be zero: whole bytes only

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser    // error; only on an empty tlast beat
);

  if (DATA_WIDTH != 8 && DATA_WIDTH != 16 && DATA_WIDTH != 32 && DATA_WIDTH != 64)
  begin : g_bad_data_width
    $fatal(1, "DATA_WIDTH must be 8, 16, 32 or 64");
  end
  if (MODES < 1 || MODES > 7) begin : g_bad_modes
    $fatal(1, "MODES must be from 'b001 to 'b111, with a bit for each mode");
  end

  localparam int Ecb = 0, Cbc = 1, Ctr = 2;
  localparam logic OnlyCtr = MODES == 1 << Ctr;

  // What travels through the cipher beside a block.
  typedef struct packed {
    logic [63:0] mask;       // XORed into the result: CTR's data, or CBC's previous ciphertext
    logic [7:0]  keep;
    logic        last;
    logic        error;
    logic        feeds_back; // the next block is waiting for this one's result
  } tag_t;

  logic clear;
  assign clear = !aresetn || abort_i;

  // ---- Configuration

  logic start, can_start, cipher_idle, ecb, cbc, ctr;
  logic ctr_q, cbc_encrypt_q, cbc_decrypt_q, decrypt_q;
  logic [127:0] key_q;

  assign ecb = MODES[Ecb] && cfg_mode_i == 3'(Ecb);
  assign cbc = MODES[Cbc] && cfg_mode_i == 3'(Cbc);
  assign ctr = MODES[Ctr] && cfg_mode_i == 3'(Ctr);

  // Unless the key travels with each block, the cipher reads key_q until the last one has left.
  assign cfg_ready_o = can_start && ((PIPELINED != 0 && HOLD_KEY == 0) || cipher_idle);
  assign start = cfg_valid_i && cfg_ready_o;

  // No reset: these hold no secret, and synthesis can then fold them when the ports are constant.
  always_ff @(posedge aclk) begin
    if (start) begin
      ctr_q         <= ctr || OnlyCtr;
      cbc_encrypt_q <= cbc && !cfg_decrypt_i;
      cbc_decrypt_q <= cbc && cfg_decrypt_i;
      decrypt_q     <= cfg_decrypt_i && !ctr && !OnlyCtr;
    end
  end

  always_ff @(posedge aclk) begin
    if (clear) key_q <= '0;
    else if (start) key_q <= cfg_key_i;
  end

  // ---- Beats to blocks

  logic gather_idle, block_valid, block_ready, block_last, block_error;
  logic [63:0] block;
  logic [7:0] block_keep;

  gemel_hight_gather #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_gather (
    .clk_i         (aclk),
    .rst_ni        (aresetn),
    .abort_i,
    .idle_o        (gather_idle),
    .start_i       (start),
    .can_start_o   (can_start),
    .illegal_i     (!ecb && !cbc && !ctr),
    .whole_blocks_i(!ctr_q),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tdata,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .valid_o       (block_valid),
    .ready_i       (block_ready),
    .block_o       (block),
    .keep_o        (block_keep),
    .last_o        (block_last),
    .error_o       (block_error)
  );

  // ---- Modes: every one is cipher(cipher_in) ^ mask

  logic [63:0] chain_d, chain_q;  // the previous ciphertext, or the counter
  logic waiting_q;                // for chain_q, in CBC encryption
  logic cipher_ready, issue, result_valid, result_ready, fed_back;
  logic [63:0] cipher_in, cipher_out, mask, next_count;
  tag_t tag_in, tag_out;

  assign cipher_in = ctr_q ? chain_q : cbc_encrypt_q ? block ^ chain_q : block;
  assign mask      = ctr_q ? block : cbc_decrypt_q ? chain_q : '0;
  assign tag_in    = {mask, block_keep, block_last, block_error, cbc_encrypt_q && !block_last};

  assign block_ready = cipher_ready && !waiting_q;
  assign issue       = block_valid && block_ready;
  assign fed_back    = result_valid && result_ready && tag_out.feeds_back;

  // A message's first block comes two cycles after its settings, at the earliest.
  gemel_hight_counter u_counter (
    .clk_i  (aclk),
    .clear_i(clear),
    .count_i(chain_q),
    .step_i (issue),
    .next_o (next_count)
  );

  // Registers alone choose the value. While it waits, chain_q follows the cipher's output.
  (* keep *) logic [63:0] loaded;  // whole, so that the two adders' results come in last
  logic counts;

  assign counts  = ctr_q && !can_start;
  assign loaded  = can_start ? cfg_iv_i : block;
  assign chain_d = waiting_q ? cipher_out : counts ? next_count : loaded;

  always_ff @(posedge aclk) begin
    if (clear) chain_q <= '0;
    else if (start || issue || waiting_q) chain_q <= chain_d;
  end

  always_ff @(posedge aclk) begin
    if (clear || fed_back) waiting_q <= 1'b0;
    else if (issue) waiting_q <= tag_in.feeds_back;
  end

  gemel_hight_cipher #(
    .PIPELINED       (PIPELINED),
    .TAG_WIDTH       ($bits(tag_t)),
    .ROUNDS_PER_CYCLE(ROUNDS_PER_CYCLE),
    .HOLD_KEY        (HOLD_KEY),
    .SHARED_ROUND    (SHARED_ROUND)
  ) u_cipher (
    .clk_i    (aclk),
    .clear_i  (clear),
    .idle_o   (cipher_idle),
    .valid_i  (block_valid && !waiting_q),
    .ready_o  (cipher_ready),
    .key_i    (key_q),
    .decrypt_i(decrypt_q),
    .block_i  (cipher_in),
    .tag_i    (tag_in),
    .valid_o  (result_valid),
    .ready_i  (result_ready),
    .block_o  (cipher_out),
    .tag_o    (tag_out)
  );

  // ---- Blocks to beats

  logic out_valid, out_ready, out_last, out_error, scatter_idle;
  logic [63:0] out_block;
  logic [7:0] out_keep;
  logic [73:0] result;

  assign result = {cipher_out ^ tag_out.mask, tag_out.keep, tag_out.last, tag_out.error};

  // The pipeline's ready enables thousands of flip-flops, so it must come from a register.
  if (PIPELINED != 0) begin : g_skid
    gemel_skid_buffer #(
      .WIDTH($bits(result))
    ) u_skid (
      .clk_i  (aclk),
      .clear_i(clear),
      .valid_i(result_valid),
      .ready_o(result_ready),
      .data_i (result),
      .valid_o(out_valid),
      .ready_i(out_ready),
      .data_o ({out_block, out_keep, out_last, out_error})
    );
  end else begin : g_direct
    assign out_valid = result_valid;
    assign result_ready = out_ready;
    assign {out_block, out_keep, out_last, out_error} = result;
  end

  gemel_hight_scatter #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_scatter (
    .clk_i  (aclk),
    .rst_ni (aresetn),
    .abort_i,
    .idle_o (scatter_idle),
    .valid_i(out_valid),
    .ready_o(out_ready),
    .block_i(out_block),
    .keep_i (out_keep),
    .last_i (out_last),
    .error_i(out_error),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata,
    .m_axis_tkeep,
    .m_axis_tlast,
    .m_axis_tuser
  );

  assign idle_o = gather_idle && cipher_idle && !out_valid && scatter_idle;

endmodule
