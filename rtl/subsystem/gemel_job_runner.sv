// Runs one job on the cores: it fetches the key, sequences an HMAC, and lets out only the job's
// answer, or for a tag that is verified nothing at all. Between jobs the cores are held in reset.
module gemel_job_runner #(
  parameter int DATA_WIDTH = 64,
  parameter int HMAC       = 1,
  parameter int MASKED     = 0
) (
  input  logic                    aclk,
  input  logic                    aresetn,        // also how a job is stopped
  output logic                    idle_o,

  // The values count on the edge of start_i, which comes only while idle_o, for a permitted job.
  input  logic                    start_i,
  input  logic [15:0]             config_i,
  input  logic [31:0]             output_bits_i,
  input  logic [127:0]            plain_key_i,
  input  logic [63:0]             iv_i,
  input  logic [8:0]              block_bytes_i,
  input  logic [6:0]              tag_bytes_i,

  input  logic [511:0]            tag_i,
  output logic                    matches_o,      // for one cycle, as a verified tag proves right

  // A job on a masked core first has the expander seeded, and then the keys shared anew.
  output logic                    wants_seed_o,
  input  logic                    has_seed_i,
  output logic                    wants_refresh_o,
  input  logic                    has_random_i,

  output logic [1:0]              lent_key_o,
  output logic                    lends_cipher_o,
  input  logic [MASKED:0][255:0]  lent_i,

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
  output logic                    m_axis_tuser,

  // The cores.
  output logic                    cores_clear_o,
  input  logic                    cores_idle_i,
  output logic                    cores_start_o,
  output logic [10:0]             cores_config_o,
  output logic [31:0]             cores_output_bits_o,
  output logic [MASKED:0][255:0]  cores_key_o,
  output logic [63:0]             cores_iv_o,

  output logic                    in_valid_o,
  input  logic                    in_ready_i,
  output logic [DATA_WIDTH-1:0]   in_data_o,
  output logic [DATA_WIDTH/8-1:0] in_keep_o,
  output logic                    in_last_o,
  output logic [2:0]              in_user_o,

  input  logic                    out_valid_i,
  output logic                    out_ready_o,
  input  logic [DATA_WIDTH-1:0]   out_data_i,
  input  logic [DATA_WIDTH/8-1:0] out_keep_i,
  input  logic                    out_last_i,
  input  logic                    out_error_i
);

  typedef enum logic [2:0] {Idle, Seeding, Refreshing, Fetching, Starting, Running} state_e;

  state_e state_q;
  logic runs, ends, is_masked, restarts;

  // HIGHT and KMAC are the last two cores.
  assign is_masked = MASKED != 0 &&
                     config_i[gemel_accel_pkg::ConfigCoreShift+:4] >= 4'(gemel_accel_pkg::CoreHight);
  assign ends      = m_axis_tvalid && m_axis_tready && m_axis_tlast;

  always_ff @(posedge aclk) begin
    if (!aresetn || ends) state_q <= Idle;
    else if (start_i && is_masked) state_q <= Seeding;
    else if (wants_seed_o && has_seed_i) state_q <= Refreshing;
    else if (start_i || (wants_refresh_o && has_random_i)) state_q <= Fetching;
    else if (state_q == Fetching) state_q <= Starting;
    else if (state_q == Starting) state_q <= Running;
  end

  assign idle_o          = state_q == Idle;
  assign wants_seed_o    = state_q == Seeding;
  assign wants_refresh_o = state_q == Refreshing;
  assign runs            = state_q == Running;
  assign cores_clear_o   = !aresetn || !(runs || state_q == Starting);
  assign cores_start_o   = state_q == Starting || restarts;

  // ---- The job's settings and key

  logic is_hmac_q, verifies_q;
  logic [1:0] key_q;
  logic [8:0] block_bytes_q;
  logic [6:0] tag_bytes_q;

  always_ff @(posedge aclk) begin
    if (!aresetn || ends) begin
      {is_hmac_q, verifies_q, key_q, block_bytes_q, tag_bytes_q} <= '0;
      {cores_config_o, cores_output_bits_o, cores_iv_o} <= '0;
    end else if (start_i) begin
      is_hmac_q  <= HMAC != 0 && config_i[gemel_subsystem_pkg::ConfigHmacShift];
      verifies_q <= config_i[gemel_subsystem_pkg::ConfigVerifyShift];
      key_q      <= config_i[gemel_subsystem_pkg::ConfigKeyShift+:2];
      {block_bytes_q, tag_bytes_q} <= {block_bytes_i, tag_bytes_i};
      {cores_config_o, cores_output_bits_o, cores_iv_o} <= {config_i[10:0], output_bits_i, iv_i};
    end
  end

  logic takes_plain_key, unused_stream;

  assign takes_plain_key = start_i && config_i[gemel_subsystem_pkg::ConfigKeyShift+:2] == '0;
  assign unused_stream   = config_i[gemel_accel_pkg::ConfigStreamShift];
  assign lent_key_o      = state_q == Fetching ? key_q : '0;
  assign lends_cipher_o  = cores_config_o[gemel_accel_pkg::ConfigCoreShift+:4] ==
                           4'(gemel_accel_pkg::CoreHight);

  always_ff @(posedge aclk) begin
    if (!aresetn || ends) cores_key_o <= '0;
    else if (takes_plain_key) cores_key_o <= $bits(cores_key_o)'(plain_key_i);
    else if (lent_key_o != '0) cores_key_o <= lent_i;
  end

  // ---- The way in, and the way out

  logic hmac_valid, is_answer, hmac_takes, is_shown, is_hidden;

  assign in_valid_o = runs && hmac_valid;

  gemel_hmac #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_hmac (
    .clk_i         (aclk),
    .clear_i       (!aresetn || ends),
    .enable_i      (is_hmac_q),
    .key_i         (cores_key_o[0]),
    .block_bytes_i (block_bytes_q),
    .digest_bytes_i(tag_bytes_q),
    .restart_o     (restarts),
    .core_idle_i   (cores_idle_i),
    .in_valid_o    (hmac_valid),
    .in_ready_i    (runs && in_ready_i),
    .is_answer_o   (is_answer),
    .takes_o       (hmac_takes),
    .*
  );

  // Of a tag that is verified only the end goes out, as an empty beat.
  assign m_axis_tvalid = runs && out_valid_i && is_answer && (!verifies_q || out_last_i);
  assign is_shown      = m_axis_tvalid && !verifies_q && !out_error_i;
  assign is_hidden     = is_answer && verifies_q && !out_last_i;
  assign m_axis_tdata  = is_shown ? out_data_i : '0;
  assign m_axis_tkeep  = is_shown ? out_keep_i : '0;
  assign m_axis_tlast  = m_axis_tvalid && out_last_i;
  assign m_axis_tuser  = m_axis_tvalid && out_error_i;
  assign out_ready_o   = hmac_takes || is_hidden || (is_answer && m_axis_tready);

  gemel_tag_check #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_tag (
    .clk_i      (aclk),
    .clear_i    (!aresetn || ends),
    .tag_i,
    .tag_bytes_i(tag_bytes_q),
    .beat_i     (runs && verifies_q && is_answer && out_valid_i && out_ready_o),
    .data_i     (out_data_i),
    .keep_i     (out_keep_i),
    .last_i     (out_last_i),
    .matches_o
  );

endmodule
