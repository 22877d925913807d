`include "checks.svh"

// gemel_accel in every cycle: each of its outputs, and each input of its cores. The monitors see
// only those ports. Assumed are a first reset, AXI4-Lite's rules of the manager, and the cores' own.
module gemel_accel_proof #(
  parameter int LSH256, LSH512, SHA3, HIGHT, LSH_MIX_UNITS, LSH_DOUBLE_BUFFER, SHA3_MODES,
  parameter int HIGHT_MODES, HIGHT_PIPELINED, SAVE_STATE, STREAMS, STREAM_WIDTH
) (
  input logic aclk
);

  localparam int Words = STREAM_WIDTH / 32, Bytes = STREAM_WIDTH / 8, ConfigWidth = 12;
  localparam logic [31:0] CAPABILITIES = {
    8'(HIGHT * HIGHT_MODES), 8'(SHA3 * SHA3_MODES),
    5'd0, STREAMS != 0 && STREAM_WIDTH == 64, 1'(STREAMS), 1'(SAVE_STATE),
    4'd0, 1'(HIGHT), 1'(SHA3), 1'(LSH512), 1'(LSH256)
  };

  `include "signals.svh"

  gemel_accel #(
    LSH256, LSH512, SHA3, HIGHT, LSH_MIX_UNITS, LSH_DOUBLE_BUFFER, SHA3_MODES, HIGHT_MODES,
    HIGHT_PIPELINED, SAVE_STATE, STREAMS, STREAM_WIDTH
  ) dut (.*);

  // ---- The bus and the registers

  logic [1:0] chosen_q;
  logic [3:0] idle, ready, expects_input;
  beat_t [3:0] outputs;

  assign {in_ready, out} = {ready[chosen_q], outputs[chosen_q]};

  bus_monitor u_bus (.*);

  register_monitor #(CAPABILITIES) u_map (
    .can_run    (config_q[3:2] == '0 && CAPABILITIES[config_q[1:0]]),
    .breaks     (1'b0),
    .more_status('0),
    .core_idle  (idle[chosen_q]),
    .core_ready (in_ready),
    .core_fails (out.valid && out.user[0]),
    .moves      ({m_axis_tvalid && m_axis_tready, s_axis_tvalid && s_axis_tready}),
    .*
  );

  always_ff @(posedge aclk) chosen_q <= !aresetn ? '0 : starts ? config_q[1:0] : chosen_q;

  `include "words.svh"

  `CHECK(no_word_outlives_its_job, words_in_q == 0 || (busy_q && !streaming_q && expects_input[chosen_q]))
  `CHECK(no_access_meets_an_abort, !(abort_q && (writing || reading)))

  gemel_output_checker #(STREAM_WIDTH) u_output (.aresetn(!clear), .*);

  // ---- The cores

  `define CORE(core) \
    assign {idle[c], ready[c], expects_input[c]} = \
        {core.idle_o, core.s_axis_tready, core.u_any.u_rules.expects_input_q}; \
    assign outputs[c] = {core.m_axis_tvalid, core.m_axis_tdata, core.m_axis_tkeep, core.m_axis_tlast, \
                         3'(core.m_axis_tuser)}; \
    `CHECK(is_as_wide, core.DATA_WIDTH == STREAM_WIDTH) \
    `CHECK(is_stopped, core.aresetn == !clear && core.abort_i == abort_q) \
    `CHECK(is_started, clear || core.cfg_valid_i == (launches && config_q[1:0] == c)) \
    `CHECK(takes_its_settings, clear || !core.cfg_valid_i || (core.cfg_ready_o && !abort_q)) \
    `CHECK(works_only_if_chosen, idle[c] || (busy_q && chosen_q == c)) \
    `CHECK(takes_only_if_chosen, clear || !ready[c] || !idle[c]) \
    `CHECK(is_offered_input, clear || core.s_axis_tvalid == in.valid) \
    `CHECK(gets_the_input, clear || !in.valid || \
           {1'b1, core.s_axis_tdata, core.s_axis_tkeep, core.s_axis_tlast, core.s_axis_tuser} == in) \
    `CHECK(loses_no_output, clear || !core.m_axis_tvalid || core.m_axis_tready == out_ready) \
    `CHECK(drains_a_packet, !core.u_any.u_rules.draining || (core.u_any.u_rules.open && streaming_q))

  logic [3:0] mode;
  logic decrypt, restore, save;

  assign {save, restore, decrypt, mode} = config_q[10:4];

  // A setting that a core's port is too narrow for becomes one that the core refuses.
  for (genvar c = 0; c < 4; c++) begin : g_core
    if (!CAPABILITIES[c]) begin : g_absent
      assign {idle[c], ready[c], expects_input[c], outputs[c]} = {1'b1, 2'b00, beat_t'(0)};
    end else if (c < 2) begin : g_lsh
      `define LSH dut.u_cores.g_core[c].g_lsh.u_core
      `CORE(`LSH)
      `CHECK(is_built_so, {`LSH.WORD_WIDTH, `LSH.MIX_UNITS, `LSH.DOUBLE_BUFFER, `LSH.SAVE_STATE} ==
                          {32 << c, LSH_MIX_UNITS, LSH_DOUBLE_BUFFER, SAVE_STATE})
      `CHECK(has_the_settings, {32'(`LSH.cfg_output_bits_i), `LSH.cfg_restore_i, `LSH.cfg_save_i} ==
                               {output_bits_q < 1024 ? output_bits_q : 32'd0, restore, save})
    end else if (c == 2) begin : g_sha3
      `define SHA3 dut.u_cores.g_core[c].g_sha3.u_core
      `CORE(`SHA3)
      `CHECK(is_built_so, {`SHA3.MODES, `SHA3.SAVE_STATE} == {SHA3_MODES, SAVE_STATE})
      `CHECK(has_the_settings, {`SHA3.cfg_mode_i, `SHA3.cfg_output_bits_i, `SHA3.cfg_restore_i, `SHA3.cfg_save_i} ==
                               {mode, output_bits_q, restore, save})
    end else begin : g_hight
      `define HIGHT dut.u_cores.g_core[c].g_hight.u_core
      `CORE(`HIGHT)
      `CHECK(is_built_so, {`HIGHT.MODES, `HIGHT.PIPELINED} == {HIGHT_MODES, HIGHT_PIPELINED})
      `CHECK(has_the_settings, {`HIGHT.cfg_mode_i, `HIGHT.cfg_decrypt_i, `HIGHT.cfg_key_i, `HIGHT.cfg_iv_i} ==
                               {mode < 8 && !restore && !save ? 3'(mode) : 3'd7, decrypt, key_q, iv_q})
    end
  end

  `include "invariants.svh"

`ifdef LONG_WAIT
  `include "long_wait.svh"
`endif

  `REACH(takes_a_whole_beat, pushes && succeeds && in.valid && &in.keep)
  `REACH(gives_a_whole_beat, pops && succeeds && ends_beat && &out.keep)
  `REACH(streams_flow, STREAMS == 0 || (s_axis_tvalid && s_axis_tready && m_axis_tvalid && m_axis_tready))

endmodule
