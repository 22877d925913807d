// HIGHT in ECB and CTR with first-order masking: the key, and all that depends on it, is in two
// shares up to the output. Its other ports are gemel_hight's. docs/masking.md says what is proved,
// and what the proof asks of the design around it.
module gemel_hight_masked #(
  parameter int DATA_WIDTH = 64  // 8, 16, 32 or 64
) (
  input  logic                    aclk,
  input  logic                    aresetn,
  input  logic                    abort_i,
  output logic                    idle_o,

  input  logic                    cfg_valid_i,
  output logic                    cfg_ready_o,
  input  logic [2:0]              cfg_mode_i,      // 0 ECB, 2 CTR
  input  logic                    cfg_decrypt_i,   // ignored in CTR
  input  logic [127:0]            cfg_key_i,       // the key ^ cfg_key_mask_i
  input  logic [127:0]            cfg_key_mask_i,  // uniform, and new for each message
  input  logic [63:0]             cfg_iv_i,        // the first counter

  // A word of fresh random bits for each cycle of a block, which waits when there is none.
  input  logic                    random_valid_i,
  output logic                    random_ready_o,
  input  logic [9:0]              random_i,

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,

  output logic                    m_axis_tvalid,
  input  logic                    m_axis_tready,
  output logic [DATA_WIDTH-1:0]   m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0] m_axis_tkeep,
  output logic                    m_axis_tlast,
  output logic                    m_axis_tuser
);

  if (DATA_WIDTH != 8 && DATA_WIDTH != 16 && DATA_WIDTH != 32 && DATA_WIDTH != 64)
  begin : g_bad_data_width
    $fatal(1, "DATA_WIDTH must be 8, 16, 32 or 64");
  end

  localparam logic [2:0] Ecb = 3'd0, Ctr = 3'd2;

  logic clear;
  assign clear = !aresetn || abort_i;

  // ---- Configuration

  logic start, issue, ctr_q, decrypt_q;
  logic [63:0] counter_q;  // as a number: the port has its highest byte first

  function automatic logic [63:0] swap_bytes(logic [63:0] x);
    return {x[7:0], x[15:8], x[23:16], x[31:24], x[39:32], x[47:40], x[55:48], x[63:56]};
  endfunction

  assign start = cfg_valid_i && cfg_ready_o;

  // No reset: these hold no secret, and synthesis can then fold them when the ports are constant.
  always_ff @(posedge aclk) begin
    if (start) begin
      ctr_q     <= cfg_mode_i == Ctr;
      decrypt_q <= cfg_decrypt_i && cfg_mode_i != Ctr;
    end
  end

  always_ff @(posedge aclk) begin
    if (clear) counter_q <= '0;
    else if (start) counter_q <= swap_bytes(cfg_iv_i);
    else if (issue) counter_q <= counter_q + 1'b1;
  end

  // ---- Beats to blocks. A block stays here until its result has left.

  logic gather_idle, block_valid, block_last, block_error, issued_q, done, done_q;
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
    .can_start_o   (cfg_ready_o),
    .illegal_i     (cfg_mode_i != Ecb && cfg_mode_i != Ctr),
    .whole_blocks_i(!ctr_q),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tdata,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .valid_o       (block_valid),
    .ready_i       (!block_valid || done_q),
    .block_o       (block),
    .keep_o        (block_keep),
    .last_o        (block_last),
    .error_o       (block_error)
  );

  // ---- The key is shared anew after each block, with random bits that the block had to spare.
  // Under one sharing, the average of the blocks would show what the two shares leak together.

  logic spare;
  (* dont_touch = "true", preserve *) logic [127:0] key_q;
  (* dont_touch = "true", preserve *) logic [127:0] key_mask_q;
  logic [127:0] fresh_q;

  always_ff @(posedge aclk) begin
    if (clear) fresh_q <= '0;
    else if (spare) fresh_q <= {fresh_q[126:0], random_i[0]};

    if (clear) {key_q, key_mask_q} <= '0;
    else if (start) {key_q, key_mask_q} <= {cfg_key_i, cfg_key_mask_i};
    else if (done_q) {key_q, key_mask_q} <= {key_q ^ fresh_q, key_mask_q ^ fresh_q};
  end

  // ---- The cipher

  logic cipher_idle, unused_cipher_ready;
  logic [1:0][63:0] result;

  assign issue = block_valid && !issued_q;

  // done_q is a cycle late, so that s_axis_tready does not depend on m_axis_tready.
  always_ff @(posedge aclk) begin
    issued_q <= !clear && block_valid && !done_q;
    done_q   <= !clear && done;
  end

  gemel_hight_masked_cipher u_cipher (
    .clk_i       (aclk),
    .clear_i     (clear),
    .valid_i     (issue),
    .ready_o     (unused_cipher_ready),
    .key_i       (key_q),
    .key_mask_i  (key_mask_q),
    .decrypt_i   (decrypt_q),
    .block_i     (ctr_q ? swap_bytes(counter_q) : block),
    .random_valid_i,
    .random_ready_o,
    .random_i,
    .spare_o     (spare),
    .idle_o      (cipher_idle),
    .block_o     (result[0]),
    .block_mask_o(result[1])
  );

  // ---- Blocks to beats, a share at a time. The two are in step, so share 0 speaks for both.

  logic [1:0] scatter_idle, scatter_ready, valid, last, error;
  // The shares may meet only after the output registers, so these must not move past the XOR.
  (* dont_touch = "true", syn_keep = 1 *) logic [1:0][DATA_WIDTH-1:0] data;
  logic [1:0][DATA_WIDTH/8-1:0] keep;
  logic has_result, unused_control;

  assign has_result = issued_q && cipher_idle && !done_q;
  assign done = has_result && scatter_ready[0];

  for (genvar s = 0; s < 2; s++) begin : g_share
    logic [63:0] answer;
    assign answer = s == 0 && ctr_q ? result[s] ^ block : result[s];

    gemel_hight_scatter #(
      .DATA_WIDTH(DATA_WIDTH)
    ) u_scatter (
      .clk_i        (aclk),
      .rst_ni       (aresetn),
      .abort_i,
      .idle_o       (scatter_idle[s]),
      .valid_i      (has_result),
      .ready_o      (scatter_ready[s]),
      .block_i      (answer),
      .keep_i       (block_keep),
      .last_i       (block_last),
      .error_i      (block_error),
      .m_axis_tvalid(valid[s]),
      .m_axis_tready,
      .m_axis_tdata (data[s]),
      .m_axis_tkeep (keep[s]),
      .m_axis_tlast (last[s]),
      .m_axis_tuser (error[s])
    );
  end

  assign m_axis_tdata = data[0] ^ data[1];
  assign {m_axis_tvalid, m_axis_tkeep, m_axis_tlast, m_axis_tuser} =
      {valid[0], keep[0], last[0], error[0]};
  assign unused_control =
      ^{scatter_idle[1], scatter_ready[1], valid[1], keep[1], last[1], error[1]};
  assign idle_o = gather_idle && scatter_idle[0];

endmodule
