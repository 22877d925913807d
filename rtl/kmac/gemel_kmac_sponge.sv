// All of a KMAC core but its permutation, for a key and a state in one share or in two.
// No gate here sees two shares, except the XOR between the output register and m_axis_tdata.
module gemel_kmac_sponge #(
  parameter int SHARES       = 1,
  parameter int DATA_WIDTH   = 64,
  parameter int KEY_BYTES    = 64,
  parameter int NAME_BYTES   = 16,
  parameter int CUSTOM_BYTES = 32
) (
  // As in gemel_kmac.
  input  logic                               aclk,
  input  logic                               aresetn,
  input  logic                               abort_i,
  output logic                               idle_o,

  input  logic                               cfg_valid_i,
  output logic                               cfg_ready_o,
  input  logic [3:0]                         cfg_mode_i,
  input  logic [31:0]                        cfg_output_bits_i,
  input  logic [SHARES-1:0][8*KEY_BYTES-1:0] cfg_key_i,
  input  logic [15:0]                        cfg_key_bytes_i,
  input  logic [8*NAME_BYTES-1:0]            cfg_name_i,
  input  logic [15:0]                        cfg_name_bytes_i,
  input  logic [8*CUSTOM_BYTES-1:0]          cfg_custom_i,
  input  logic [15:0]                        cfg_custom_bytes_i,

  input  logic                               s_axis_tvalid,
  output logic                               s_axis_tready,
  input  logic [DATA_WIDTH-1:0]              s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0]            s_axis_tkeep,
  input  logic                               s_axis_tlast,
  input  logic [2:0]                         s_axis_tuser,

  output logic                               m_axis_tvalid,
  input  logic                               m_axis_tready,
  output logic [DATA_WIDTH-1:0]              m_axis_tdata,
  output logic [DATA_WIDTH/8-1:0]            m_axis_tkeep,
  output logic                               m_axis_tlast,
  output logic                               m_axis_tuser,

  // To the permutation. Every request permutes.
  output logic                               permute_clear_o,
  output logic                               permute_valid_o,
  input  logic                               permute_ready_i,
  output logic                               permute_absorb_o,
  output logic [SHARES-1:0][1599:0]          permute_block_o,
  input  logic                               permute_idle_i,
  input  logic [SHARES-1:0][1599:0]          permute_state_i
);

  if (DATA_WIDTH != 8 && DATA_WIDTH != 16 && DATA_WIDTH != 32 && DATA_WIDTH != 64)
  begin : g_bad_data_width
    $fatal(1, "DATA_WIDTH must be 8, 16, 32 or 64");
  end
  if (KEY_BYTES < 4 || KEY_BYTES > 1024) begin : g_bad_key_bytes
    $fatal(1, "KEY_BYTES must be from 4 to 1024");
  end
  if (NAME_BYTES < 4 || NAME_BYTES > 1024) begin : g_bad_name_bytes
    $fatal(1, "NAME_BYTES must be from 4 to 1024");
  end
  if (CUSTOM_BYTES < 4 || CUSTOM_BYTES > 1024) begin : g_bad_custom_bytes
    $fatal(1, "CUSTOM_BYTES must be from 4 to 1024");
  end

  localparam int Bytes = DATA_WIDTH / 8;
  localparam int Rate128 = 168, Rate256 = 136;  // in bytes
  localparam int IndexWidth = $clog2(Rate128 / Bytes);

  logic clear;
  assign clear = !aresetn || abort_i;

  // ---- Configuration

  logic start, cshake, kmac, kmac_xof, keyed, is_256, is_256_q, illegal, has_header;
  logic [31:0] output_bits_q;
  logic [7:0] rate;

  assign start    = cfg_valid_i && cfg_ready_o;
  assign cshake   = cfg_mode_i == gemel_kmac_pkg::Cshake128 ||
                    cfg_mode_i == gemel_kmac_pkg::Cshake256;
  assign kmac     = cfg_mode_i == gemel_kmac_pkg::Kmac128 || cfg_mode_i == gemel_kmac_pkg::Kmac256;
  assign kmac_xof = cfg_mode_i == gemel_kmac_pkg::KmacXof128 ||
                    cfg_mode_i == gemel_kmac_pkg::KmacXof256;
  assign keyed    = kmac || kmac_xof;
  assign is_256   = cfg_mode_i[0];

  assign illegal = !(cshake || keyed) || cfg_custom_bytes_i > 16'(CUSTOM_BYTES) ||
                   (keyed ? cfg_key_bytes_i > 16'(KEY_BYTES) : cfg_name_bytes_i > 16'(NAME_BYTES));
  // With both of its strings empty, cSHAKE is SHAKE.
  assign has_header = keyed || cfg_name_bytes_i != '0 || cfg_custom_bytes_i != '0;

  // No reset: these hold no secret, and synthesis can then fold them when the ports are constant.
  always_ff @(posedge aclk) begin
    if (start) begin
      is_256_q      <= is_256;
      output_bits_q <= cfg_output_bits_i;
    end
  end

  assign rate = is_256_q ? 8'(Rate256) : 8'(Rate128);

  // After the message: in KMAC right_encode(L), and then the domain bits and the padding's first 1.
  logic [7:0] l3, l2, l1, l0;
  logic [47:0] trailer;

  assign {l3, l2, l1, l0} = kmac ? cfg_output_bits_i : '0;

  always_comb begin
    if (!keyed) trailer = has_header ? 48'h04 : 48'h1f;
    else if (l3 != '0) trailer = {8'h04, 8'd4, l0, l1, l2, l3};
    else if (l2 != '0) trailer = 48'({8'h04, 8'd3, l0, l1, l2});
    else if (l1 != '0) trailer = 48'({8'h04, 8'd2, l0, l1});
    else trailer = 48'({8'h04, 8'd1, l0});
  end

  // ---- Strings and beats to padded blocks

  logic header_valid, header_ready, header_last;
  logic [SHARES-1:0][7:0] header_byte;

  gemel_kmac_encoder #(
    .SHARES      (SHARES),
    .KEY_BYTES   (KEY_BYTES),
    .NAME_BYTES  (NAME_BYTES),
    .CUSTOM_BYTES(CUSTOM_BYTES)
  ) u_encoder (
    .clk_i         (aclk),
    .clear_i       (clear),
    .load_i        (start),
    .start_i       (has_header && !illegal),
    .keyed_i       (keyed),
    .key_i         (cfg_key_i),
    .key_bytes_i   (cfg_key_bytes_i),
    .name_i        (cfg_name_i),
    .name_bytes_i  (cfg_name_bytes_i),
    .custom_i      (cfg_custom_i),
    .custom_bytes_i(cfg_custom_bytes_i),
    .rate_i        (rate),
    .valid_o       (header_valid),
    .ready_i       (header_ready),
    .byte_o        (header_byte),
    .last_o        (header_last)
  );

  logic loader_idle, block_valid, block_ready, block_last, block_error, block_taken;
  logic [Bytes-1:0] write_lanes;
  logic [7:0] write_place;
  logic [DATA_WIDTH-1:0] write_data;

  gemel_kmac_loader #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_loader (
    .clk_i         (aclk),
    .rst_ni        (aresetn),
    .abort_i,
    .idle_o        (loader_idle),
    .cfg_valid_i,
    .cfg_ready_o,
    .cfg_illegal_i (illegal),
    .cfg_trailer_i (trailer),
    .rate_i        (rate),
    .header_valid_i(header_valid),
    .header_ready_o(header_ready),
    .header_byte_i (header_byte[0]),
    .header_last_i (header_last),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tdata,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .write_lanes_o (write_lanes),
    .write_place_o (write_place),
    .write_data_o  (write_data),
    .block_valid_o (block_valid),
    .block_ready_i (block_ready),
    .block_last_o  (block_last),
    .block_error_o (block_error)
  );

  assign block_taken = block_valid && block_ready;

  // A buffer for each byte lane, so that a byte can be written alone.
  logic [8*Rate128-1:0] buffered;

  for (genvar b = 0; b < Bytes; b++) begin : g_lane
    logic [8*Rate128/Bytes-1:0] column;

    gemel_block_buffer #(
      .DATA_WIDTH (8),
      .INDEX_WIDTH(IndexWidth),
      .BLOCK_BITS ($bits(column))
    ) u_buffer (
      .clk_i  (aclk),
      .clear_i(clear || block_taken),
      .write_i(write_lanes[b]),
      .index_i(IndexWidth'(write_place >> $clog2(Bytes))),
      .data_i (write_data[8*b+:8]),
      .block_o(column)
    );

    for (genvar i = 0; i < Rate128 / Bytes; i++) begin : g_beat
      assign buffered[8*(Bytes*i+b)+:8] = column[8*i+:8];
    end
  end

  // The padding's closing bit is the last of the rate. The loader has kept that place free.
  assign permute_block_o[0] = 1600'(buffered) |
                              1600'(block_last && !is_256_q) << (8 * Rate128 - 1) |
                              1600'(block_last && is_256_q) << (8 * Rate256 - 1);

  // Another share holds only the key, which at most five bytes of encodings precede.
  for (genvar s = 1; s < SHARES; s++) begin : g_share
    localparam int KeyBlockBytes = KEY_BYTES + 5 < Rate128 ? KEY_BYTES + 5 : Rate128;

    logic [8*KeyBlockBytes-1:0] key_block;

    gemel_block_buffer #(
      .DATA_WIDTH (8),
      .INDEX_WIDTH(8),
      .BLOCK_BITS ($bits(key_block))
    ) u_buffer (
      .clk_i  (aclk),
      .clear_i(clear || block_taken),
      .write_i(header_valid && header_ready),
      .index_i(write_place),
      .data_i (header_byte[s]),
      .block_o(key_block)
    );

    assign permute_block_o[s] = 1600'(key_block);
  end

  // ---- State to beats

  logic unloader_idle, unloading, squeeze, wipe;

  assign block_ready      = permute_ready_i && !unloading;
  assign permute_clear_o  = clear || wipe;
  assign permute_valid_o  = unloading ? squeeze : block_valid;
  assign permute_absorb_o = !unloading;

  // The unloader takes the shares bit by bit in turn, as one result that is SHARES times as long.
  logic [SHARES*8*Rate128-1:0] result;
  logic [SHARES*DATA_WIDTH-1:0] beat;
  logic [SHARES*Bytes-1:0] keep;
  logic unused_bits;

  if (SHARES == 1) begin : g_plain
    assign result       = permute_state_i[0][8*Rate128-1:0];
    assign m_axis_tdata = beat;
  end else begin : g_masked
    function automatic logic [2*8*Rate128-1:0] interleaved(logic [8*Rate128-1:0] even, odd);
      for (int i = 0; i < 8 * Rate128; i++) interleaved[2*i+:2] = {odd[i], even[i]};
    endfunction

    assign result = interleaved(permute_state_i[0][8*Rate128-1:0],
                                permute_state_i[1][8*Rate128-1:0]);

    // The shares may meet only after the output register, so that must not move past the XOR.
    (* dont_touch = "true", syn_keep = 1 *) logic [2*DATA_WIDTH-1:0] shares;

    assign shares = beat;
    for (genvar i = 0; i < DATA_WIDTH; i++) begin : g_bit
      assign m_axis_tdata[i] = ^shares[2*i+:2];
    end
  end

  gemel_hash_unloader #(
    .DATA_WIDTH  (SHARES * DATA_WIDTH),
    .INDEX_WIDTH (IndexWidth),
    .LENGTH_WIDTH(32 + SHARES - 1),
    .RESULT_BITS ($bits(result))
  ) u_unloader (
    .clk_i         (aclk),
    .rst_ni        (aresetn),
    .abort_i,
    .idle_o        (unloader_idle),
    .start_i       (block_taken && block_last),
    .error_i       (block_error),
    .length_i      ((32 + SHARES - 1)'(output_bits_q) << (SHARES - 1)),
    .squeezes_i    (1'b1),
    .last_index_i  (IndexWidth'((is_256_q ? Rate256 / Bytes : Rate128 / Bytes) - 1)),
    .stop_i        (1'b0),
    .busy_o        (unloading),
    .result_valid_i(permute_idle_i),
    .result_i      (result),
    .squeeze_o     (squeeze),
    .wipe_o        (wipe),
    .m_axis_tvalid,
    .m_axis_tready,
    .m_axis_tdata  (beat),
    .m_axis_tkeep  (keep),
    .m_axis_tlast,
    .m_axis_tuser
  );

  for (genvar b = 0; b < Bytes; b++) begin : g_byte
    assign m_axis_tkeep[b] = keep[SHARES*b];
  end

  assign unused_bits = ^{permute_state_i, keep};
  assign idle_o = loader_idle && unloader_idle;

endmodule
