// gemel_accel's cores and registers, with MACs, two keys that software cannot read, and an AXI4
// manager for DMA. registers.toml has what it adds to the map, and docs/subsystem.md the rest.
module gemel_subsystem #(
  parameter int LSH256            = 1,           // these ten are gemel_accel's
  parameter int LSH512            = 0,
  parameter int SHA3              = 1,
  parameter int HIGHT             = 1,
  parameter int LSH_MIX_UNITS     = 8,
  parameter int LSH_DOUBLE_BUFFER = 1,
  parameter int SHA3_MODES        = 'h7f,
  parameter int HIGHT_MODES       = 'b111,
  parameter int HIGHT_PIPELINED   = 0,
  parameter int SAVE_STATE        = 1,
  parameter int KMAC              = 1,
  parameter int MASKED            = 0,           // 1 masks KMAC, HIGHT and the keys
  parameter int HMAC              = 1 - MASKED,  // its hashes have no masked form
  parameter int AXI_DATA_WIDTH    = 64,          // 32, 64 or 128
  parameter int AXI_ADDR_WIDTH    = 32,          // from 32 to 64
  parameter int BURST_BEATS       = 16,          // the longest burst: 2, 4, 8 or 16
  parameter int STREAM_WIDTH      = AXI_DATA_WIDTH == 32 ? 32 : 64  // of the cores
) (
  input  logic                        aclk,
  input  logic                        aresetn,
  output logic                        irq_o,            // level, active high

  // Taken once after each reset, on the first edge where key_valid_i is high.
  input  logic                        key_valid_i,
  input  logic [383:0]                key_i,            // 32 bytes for MACs, then 16 for HIGHT
  input  logic [383:0]                key_mask_i,       // the key is key_i ^ key_mask_i
  input  logic [4:0]                  key_uses_i,       // as in PORT_USES

  // With MASKED, five words of true randomness for each job on a masked core.
  input  logic                        entropy_valid_i,
  output logic                        entropy_ready_o,
  input  logic [15:0]                 entropy_i,

  input  logic                        s_axil_awvalid,
  output logic                        s_axil_awready,
  input  logic [11:0]                 s_axil_awaddr,
  input  logic [2:0]                  s_axil_awprot,
  input  logic                        s_axil_wvalid,
  output logic                        s_axil_wready,
  input  logic [31:0]                 s_axil_wdata,
  input  logic [3:0]                  s_axil_wstrb,
  output logic                        s_axil_bvalid,
  input  logic                        s_axil_bready,
  output logic [1:0]                  s_axil_bresp,
  input  logic                        s_axil_arvalid,
  output logic                        s_axil_arready,
  input  logic [11:0]                 s_axil_araddr,
  input  logic [2:0]                  s_axil_arprot,
  output logic                        s_axil_rvalid,
  input  logic                        s_axil_rready,
  output logic [31:0]                 s_axil_rdata,
  output logic [1:0]                  s_axil_rresp,

  output logic                        m_axi_awvalid,
  input  logic                        m_axi_awready,
  output logic                        m_axi_awid,
  output logic [AXI_ADDR_WIDTH-1:0]   m_axi_awaddr,
  output logic [7:0]                  m_axi_awlen,
  output logic [2:0]                  m_axi_awsize,
  output logic [1:0]                  m_axi_awburst,
  output logic [3:0]                  m_axi_awcache,
  output logic [2:0]                  m_axi_awprot,
  output logic                        m_axi_wvalid,
  input  logic                        m_axi_wready,
  output logic [AXI_DATA_WIDTH-1:0]   m_axi_wdata,
  output logic [AXI_DATA_WIDTH/8-1:0] m_axi_wstrb,
  output logic                        m_axi_wlast,
  input  logic                        m_axi_bvalid,
  output logic                        m_axi_bready,
  input  logic                        m_axi_bid,
  input  logic [1:0]                  m_axi_bresp,
  output logic                        m_axi_arvalid,
  input  logic                        m_axi_arready,
  output logic                        m_axi_arid,
  output logic [AXI_ADDR_WIDTH-1:0]   m_axi_araddr,
  output logic [7:0]                  m_axi_arlen,
  output logic [2:0]                  m_axi_arsize,
  output logic [1:0]                  m_axi_arburst,
  output logic [3:0]                  m_axi_arcache,
  output logic [2:0]                  m_axi_arprot,
  input  logic                        m_axi_rvalid,
  output logic                        m_axi_rready,
  input  logic                        m_axi_rid,
  input  logic [AXI_DATA_WIDTH-1:0]   m_axi_rdata,
  input  logic [1:0]                  m_axi_rresp,
  input  logic                        m_axi_rlast
);

  if ((LSH256 | LSH512 | SHA3 | HIGHT | KMAC) != 1) begin : g_bad_cores
    $fatal(1, "LSH256, LSH512, SHA3, HIGHT and KMAC must each be 0 or 1, and not all 0");
  end
  if (MASKED != 0 && (MASKED != 1 || HIGHT_PIPELINED != 0)) begin : g_bad_masked
    $fatal(1, "MASKED must be 0, or 1 with HIGHT_PIPELINED at 0");
  end
  if (HMAC != 0 && (HMAC != 1 || MASKED != 0)) begin : g_bad_hmac
    $fatal(1, "HMAC must be 0, or 1 with MASKED at 0");
  end
  if (AXI_DATA_WIDTH != 32 && AXI_DATA_WIDTH != 64 && AXI_DATA_WIDTH != 128) begin : g_bad_data_width
    $fatal(1, "AXI_DATA_WIDTH must be 32, 64 or 128");
  end
  if (AXI_ADDR_WIDTH < 32 || AXI_ADDR_WIDTH > 64) begin : g_bad_addr_width
    $fatal(1, "AXI_ADDR_WIDTH must be from 32 to 64");
  end
  if (BURST_BEATS < 2 || BURST_BEATS > 16 || (BURST_BEATS & (BURST_BEATS - 1)) != 0) begin : g_bad_burst
    $fatal(1, "BURST_BEATS must be 2, 4, 8 or 16");
  end
  if (STREAM_WIDTH != 32 && (STREAM_WIDTH != 64 || AXI_DATA_WIDTH == 32)) begin : g_bad_stream_width
    $fatal(1, "STREAM_WIDTH must be 32, or 64 with AXI_DATA_WIDTH at least that");
  end

  localparam int Bytes = STREAM_WIDTH / 8;

  // ---- The bus. An access's prot[1], which is high if it is not secure, travels with its address.

  logic any_write, any_read, is_insecure, claimed, is_admitted, write, read;
  logic job_accepts, own_accepts, keys_accept, refuse, refused, unused_prot;
  logic [11:0] address;
  logic [31:0] write_data, job_data, own_data;
  logic [3:0] strobe;

  assign is_admitted = !(claimed && is_insecure);
  assign write       = any_write && is_admitted;
  assign read        = any_read && is_admitted;
  assign unused_prot = ^{s_axil_awprot, s_axil_arprot};

  gemel_axil_port #(
    .ADDR_WIDTH (13),
    .WAIT_CYCLES(1023)
  ) u_port (
    .s_axil_awaddr({s_axil_awprot[1], s_axil_awaddr}),
    .s_axil_araddr({s_axil_arprot[1], s_axil_araddr}),
    .write_o      (any_write),
    .read_o       (any_read),
    .address_o    ({is_insecure, address}),
    .data_o       (write_data),
    .strobe_o     (strobe),
    .accept_i     (is_admitted && (job_accepts || own_accepts || keys_accept)),
    .refuse_i     (refuse),
    .data_i       (job_data | own_data),
    .refused_o    (refused),
    .*
  );

  // ---- The accelerator's registers

  logic is_legal, is_permitted, starts, launches, busy, abort, flush, stops, unused_streaming;
  logic runner_idle, reader_idle, writer_idle, loses_piece, read_fails, write_fails;
  logic [31:0] cores_capabilities, capabilities, output_bits;
  logic [15:0] job;
  logic [8:0] status;
  logic [5:0] unused_last_bits;
  logic [127:0] plain_key;
  logic [63:0] iv;

  logic fetched_valid, fetched_ready, fetched_last;
  logic stored_valid, stored_ready, stored_last, unused_error;
  logic message_valid, message_ready, message_last;
  logic answer_valid, answer_ready, answer_last, answer_error;
  logic [STREAM_WIDTH-1:0] fetched_data, stored_data, message_data, answer_data;
  logic [Bytes-1:0] fetched_keep, stored_keep, message_keep, answer_keep;
  logic [2:0] message_user;

  // No stream leaves this module, so every stop is at once.
  assign stops        = abort || flush;
  assign capabilities = cores_capabilities | gemel_subsystem_pkg::CapabilitiesSubsystemMask |
                        HMAC * gemel_subsystem_pkg::CapabilitiesHmacMask |
                        MASKED * gemel_subsystem_pkg::CapabilitiesMaskedMask;

  gemel_job_registers #(
    .STREAMS     (1),
    .STREAM_WIDTH(STREAM_WIDTH),
    .CONFIG_WIDTH($bits(job)),
    .STATUS_WIDTH($bits(status))
  ) u_registers (
    .aclk,
    .aresetn,
    .irq_o,
    .write_i       (write),
    .read_i        (read),
    .address_i     (address),
    .data_i        (write_data),
    .strobe_i      (strobe),
    .accept_o      (job_accepts),
    .refuse_o      (refuse),
    .data_o        (job_data),
    .refused_i     (refused),
    .capabilities_i(capabilities),
    .status_i      (status),
    .config_o      (job),
    .output_bits_o (output_bits),
    .last_bits_o   (unused_last_bits),
    .key_o         (plain_key),
    .iv_o          (iv),
    .supported_i   (is_legal && is_permitted),
    .starts_o      (starts),
    .launches_o    (launches),
    .idle_i        (runner_idle && reader_idle && writer_idle),
    .fail_i        (loses_piece || read_fails || write_fails),
    .busy_o        (busy),
    .streaming_o   (unused_streaming),
    .abort_o       (abort),
    .flush_o       (flush),
    .in_valid_o    (message_valid),
    .in_ready_i    (message_ready),
    .in_data_o     (message_data),
    .in_keep_o     (message_keep),
    .in_last_o     (message_last),
    .in_user_o     (message_user),
    .out_valid_i   (answer_valid),
    .out_ready_o   (answer_ready),
    .out_data_i    (answer_data),
    .out_keep_i    (answer_keep),
    .out_last_i    (answer_last),
    .out_error_i   (answer_error),
    .s_axis_tvalid (fetched_valid),
    .s_axis_tready (fetched_ready),
    .s_axis_tdata  (fetched_data),
    .s_axis_tkeep  (fetched_keep),
    .s_axis_tlast  (fetched_last),
    .s_axis_tuser  (3'd0),
    .m_axis_tvalid (stored_valid),
    .m_axis_tready (stored_ready),
    .m_axis_tdata  (stored_data),
    .m_axis_tkeep  (stored_keep),
    .m_axis_tlast  (stored_last),
    .m_axis_tuser  (unused_error)
  );

  // ---- The subsystem's own

  logic sets, source_valid, source_ready, source_last, target_valid, target_ready;
  logic matches_tag, matched_q, wants_seed, has_seed;
  logic [4:0] port_uses;
  logic [5:0] loaded_uses, custom_bytes;
  logic [511:0] tag;
  logic [255:0] custom;
  logic [AXI_ADDR_WIDTH-1:0] source, target;

  gemel_subsystem_registers #(
    .ADDR_WIDTH(AXI_ADDR_WIDTH)
  ) u_own (
    .aclk,
    .aresetn,
    .write_i       (write),
    .read_i        (read),
    .is_secure_i   (!is_insecure),
    .address_i     (address),
    .data_i        (write_data),
    .strobe_i      (strobe),
    .accept_o      (own_accepts),
    .data_o        (own_data),
    .busy_i        (busy),
    .sets_o        (sets),
    .fail_o        (loses_piece),
    .port_uses_i   (port_uses),
    .loaded_uses_i (loaded_uses),
    .claimed_o     (claimed),
    .tag_o         (tag),
    .custom_o      (custom),
    .custom_bytes_o(custom_bytes),
    .source_valid_o(source_valid),
    .source_ready_i(source_ready),
    .source_o      (source),
    .source_last_o (source_last),
    .target_valid_o(target_valid),
    .target_ready_i(target_ready),
    .target_o      (target)
  );

  always_ff @(posedge aclk) matched_q <= aresetn && !starts && !stops && (matched_q || matches_tag);

  assign status[gemel_accel_pkg::StatusBusyShift:0]          = '0;
  assign status[gemel_subsystem_pkg::StatusMatchShift]       = matched_q && !busy && !stops;
  assign status[gemel_subsystem_pkg::StatusSourceReadyShift] = source_ready;
  assign status[gemel_subsystem_pkg::StatusTargetReadyShift] = target_ready;
  assign status[gemel_subsystem_pkg::StatusStarvedShift]     = wants_seed && !has_seed;

  // ---- The keys

  logic lends_cipher, wants_refresh, random_valid, cores_want_random;
  logic [1:0] lent_key;
  logic [3:0] key_use;
  logic [8:0] block_bytes;
  logic [6:0] tag_bytes;
  logic [MASKED:0][383:0] port_key;
  logic [MASKED:0][255:0] lent;
  logic [804:0] random;

  gemel_job_rules u_rules (
    .capabilities_i(capabilities),
    .config_i      (job),
    .output_bits_i (output_bits),
    .is_legal_o    (is_legal),
    .use_o         (key_use),
    .block_bytes_o (block_bytes),
    .tag_bytes_o   (tag_bytes)
  );

  gemel_key_store #(
    .SHARES(MASKED + 1)
  ) u_keys (
    .aclk,
    .aresetn,
    .port_valid_i  (key_valid_i),
    .port_key_i    (port_key),
    .port_uses_i   (key_uses_i),
    .write_i       (sets),
    .address_i     (address),
    .data_i        (write_data),
    .claimed_i     (claimed),
    .accept_o      (keys_accept),
    .port_uses_o   (port_uses),
    .loaded_uses_o (loaded_uses),
    .asked_key_i   (job[gemel_subsystem_pkg::ConfigKeyShift+:2]),
    .asked_use_i   (key_use),
    .permits_o     (is_permitted),
    .lent_key_i    (lent_key),
    .lends_cipher_i(lends_cipher),
    .key_o         (lent),
    .refresh_i     (wants_refresh && random_valid),
    .random_i      (random[767:0])
  );

  if (MASKED == 0) begin : g_plain
    logic unused_entropy;

    assign port_key       = key_i ^ key_mask_i;
    assign {entropy_ready_o, has_seed, random_valid, random} = '0;
    assign unused_entropy = ^{entropy_valid_i, entropy_i, cores_want_random};
  end else begin : g_masked
    logic [79:0] seed;

    assign port_key = {key_mask_i, key_i};

    gemel_seed_buffer u_seed (
      .seed_valid_o(has_seed),
      .seed_ready_i(wants_seed),
      .seed_o      (seed),
      .*
    );

    gemel_random_expander #(
      .WIDTH($bits(random))
    ) u_expander (
      .aclk,
      .aresetn,
      .seed_valid_i  (wants_seed && has_seed),
      .seed_i        (seed),
      .random_valid_o(random_valid),
      .random_ready_i(wants_refresh || cores_want_random),
      .random_o      (random)
    );
  end

  // ---- The job

  logic cores_clear, cores_idle, cores_start;
  logic [10:0] cores_config;
  logic [31:0] cores_output_bits;
  logic [MASKED:0][255:0] cores_key;
  logic [63:0] cores_iv;

  logic in_valid, in_ready, in_last, out_valid, out_ready, out_last, out_error;
  logic [STREAM_WIDTH-1:0] in_data, out_data;
  logic [Bytes-1:0] in_keep, out_keep;
  logic [2:0] in_user;

  gemel_job_runner #(
    .DATA_WIDTH(STREAM_WIDTH),
    .HMAC      (HMAC),
    .MASKED    (MASKED)
  ) u_runner (
    .aclk,
    .aresetn            (aresetn && !stops),
    .idle_o             (runner_idle),
    .start_i            (launches),
    .config_i           (job),
    .output_bits_i      (output_bits),
    .plain_key_i        (plain_key),
    .iv_i               (iv),
    .block_bytes_i      (block_bytes),
    .tag_bytes_i        (tag_bytes),
    .tag_i              (tag),
    .matches_o          (matches_tag),
    .wants_seed_o       (wants_seed),
    .has_seed_i         (has_seed),
    .wants_refresh_o    (wants_refresh),
    .has_random_i       (random_valid),
    .lent_key_o         (lent_key),
    .lends_cipher_o     (lends_cipher),
    .lent_i             (lent),
    .s_axis_tvalid      (message_valid),
    .s_axis_tready      (message_ready),
    .s_axis_tdata       (message_data),
    .s_axis_tkeep       (message_keep),
    .s_axis_tlast       (message_last),
    .s_axis_tuser       (message_user),
    .m_axis_tvalid      (answer_valid),
    .m_axis_tready      (answer_ready),
    .m_axis_tdata       (answer_data),
    .m_axis_tkeep       (answer_keep),
    .m_axis_tlast       (answer_last),
    .m_axis_tuser       (answer_error),
    .cores_clear_o      (cores_clear),
    .cores_idle_i       (cores_idle),
    .cores_start_o      (cores_start),
    .cores_config_o     (cores_config),
    .cores_output_bits_o(cores_output_bits),
    .cores_key_o        (cores_key),
    .cores_iv_o         (cores_iv),
    .in_valid_o         (in_valid),
    .in_ready_i         (in_ready),
    .in_data_o          (in_data),
    .in_keep_o          (in_keep),
    .in_last_o          (in_last),
    .in_user_o          (in_user),
    .out_valid_i        (out_valid),
    .out_ready_o        (out_ready),
    .out_data_i         (out_data),
    .out_keep_i         (out_keep),
    .out_last_i         (out_last),
    .out_error_i        (out_error)
  );

  gemel_keyed_cores #(
    .DATA_WIDTH       (STREAM_WIDTH),
    .LSH256           (LSH256),
    .LSH512           (LSH512),
    .SHA3             (SHA3),
    .HIGHT            (HIGHT),
    .KMAC             (KMAC),
    .MASKED           (MASKED),
    .LSH_MIX_UNITS    (LSH_MIX_UNITS),
    .LSH_DOUBLE_BUFFER(LSH_DOUBLE_BUFFER),
    .SHA3_MODES       (SHA3_MODES),
    .HIGHT_MODES      (HIGHT_MODES),
    .HIGHT_PIPELINED  (HIGHT_PIPELINED),
    .SAVE_STATE       (SAVE_STATE)
  ) u_cores (
    .aclk,
    .aresetn       (!cores_clear),
    .idle_o        (cores_idle),
    .capabilities_o(cores_capabilities),
    .start_i       (cores_start),
    .config_i      (cores_config),
    .output_bits_i (cores_output_bits),
    .key_i         (cores_key),
    .iv_i          (cores_iv),
    .custom_i      (custom),
    .custom_bytes_i(custom_bytes),
    .random_valid_i(random_valid),
    .random_ready_o(cores_want_random),
    .random_i      (random),
    .s_axis_tvalid (in_valid),
    .s_axis_tready (in_ready),
    .s_axis_tdata  (in_data),
    .s_axis_tkeep  (in_keep),
    .s_axis_tlast  (in_last),
    .s_axis_tuser  (in_user),
    .m_axis_tvalid (out_valid),
    .m_axis_tready (out_ready),
    .m_axis_tdata  (out_data),
    .m_axis_tkeep  (out_keep),
    .m_axis_tlast  (out_last),
    .m_axis_tuser  (out_error)
  );

  // ---- The DMA. Its accesses are secure only in a job that was started under a claim.

  localparam logic [1:0] Incrementing = 2'b01;
  localparam logic [3:0] Unbuffered = 4'b0010;  // so that a response comes from the memory itself
  localparam logic [8:0] Burst = {3'($clog2(AXI_DATA_WIDTH / 8)), Incrementing, Unbuffered};

  logic starts_dma, is_secure_q, unused_responses;

  assign starts_dma = launches && job[gemel_accel_pkg::ConfigStreamShift];

  always_ff @(posedge aclk) is_secure_q <= aresetn && (launches ? claimed : is_secure_q);

  assign {m_axi_awsize, m_axi_awburst, m_axi_awcache} = Burst;
  assign {m_axi_arsize, m_axi_arburst, m_axi_arcache} = Burst;
  assign {m_axi_awprot, m_axi_arprot} = {2{1'b0, !is_secure_q, 1'b0}};
  assign {m_axi_awid, m_axi_arid}     = '0;
  assign {m_axi_bready, m_axi_rready} = '1;
  assign unused_responses             = ^{m_axi_bid, m_axi_rid, m_axi_rlast};

  gemel_dma_reader #(
    .ADDR_WIDTH  (AXI_ADDR_WIDTH),
    .BUS_WIDTH   (AXI_DATA_WIDTH),
    .STREAM_WIDTH(STREAM_WIDTH),
    .BURST_BEATS (BURST_BEATS)
  ) u_reader (
    .start_i        (starts_dma),
    .stop_i         (stops),
    .idle_o         (reader_idle),
    .fail_o         (read_fails),
    .piece_valid_i  (source_valid),
    .piece_ready_o  (source_ready),
    .piece_address_i(source),
    .piece_length_i (write_data),
    .piece_last_i   (source_last),
    .m_axis_tvalid  (fetched_valid),
    .m_axis_tready  (fetched_ready),
    .m_axis_tdata   (fetched_data),
    .m_axis_tkeep   (fetched_keep),
    .m_axis_tlast   (fetched_last),
    .*
  );

  gemel_dma_writer #(
    .ADDR_WIDTH  (AXI_ADDR_WIDTH),
    .BUS_WIDTH   (AXI_DATA_WIDTH),
    .STREAM_WIDTH(STREAM_WIDTH),
    .BURST_BEATS (BURST_BEATS)
  ) u_writer (
    .start_i        (starts_dma),
    .stop_i         (stops),
    .idle_o         (writer_idle),
    .fail_o         (write_fails),
    .piece_valid_i  (target_valid),
    .piece_ready_o  (target_ready),
    .piece_address_i(target),
    .piece_length_i (write_data),
    .s_axis_tvalid  (stored_valid),
    .s_axis_tready  (stored_ready),
    .s_axis_tdata   (stored_data),
    .s_axis_tkeep   (stored_keep),
    .s_axis_tlast   (stored_last),
    .*
  );

endmodule
