// Each input of each core. Only the job's core is started, and all are in reset between jobs.

`define KEYED_CORE(unit) \
  assign {idle[c], ready[c], is_started[c]} = {unit.idle_o, unit.s_axis_tready, unit.cfg_valid_i}; \
  assign outputs[c] = {unit.m_axis_tvalid, unit.m_axis_tdata, unit.m_axis_tkeep, unit.m_axis_tlast, \
                       3'(unit.m_axis_tuser)}; \
  `CHECK(is_as_wide, unit.DATA_WIDTH == STREAM_WIDTH) \
  `CHECK(is_stopped, unit.aresetn == (!stops && (is_live || core_starts)) && !unit.abort_i) \
  `CHECK(takes_its_settings, !unit.cfg_valid_i || (idle[c] && job_q.core == c)) \
  `CHECK(works_only_if_chosen, idle[c] || !(is_live || core_starts) || (is_live && job_q.core == c)) \
  `CHECK(is_offered_input, stops || unit.s_axis_tvalid == core_in.valid) \
  `CHECK(gets_the_input, stops || !core_in.valid || \
         {1'b1, unit.s_axis_tdata, unit.s_axis_tkeep, unit.s_axis_tlast, unit.s_axis_tuser} == core_in) \
  `CHECK(loses_no_output, stops || !is_live || !unit.m_axis_tvalid || unit.m_axis_tready == takes_output) \
  `CHECK(has_nothing_to_drain, !unit.u_any.u_rules.draining)

`define SETTINGS(ports, values) `CHECK(has_the_settings, !is_started[c] || ports == values)

`define KMAC_CORE(unit) \
  `KEYED_CORE(unit) \
  `SETTINGS({unit.cfg_mode_i, unit.cfg_output_bits_i, unit.cfg_key_i, unit.cfg_key_bytes_i, \
             unit.cfg_name_bytes_i, unit.cfg_custom_i, unit.cfg_custom_bytes_i}, \
            {job_q.mode, job_q.output_bits, job_key_q ^ job_mask, 16'd32, 16'd0, custom_q, 16'(custom_bytes_q)})

`define HIGHT_CORE(unit) \
  `KEYED_CORE(unit) \
  `SETTINGS({4'(unit.cfg_mode_i), unit.cfg_decrypt_i, unit.cfg_key_i, unit.cfg_iv_i}, \
            {job_q.mode, job_q.decrypt, 128'(job_key_q ^ job_mask), job_iv_q})

`define MASKED_CORE(unit, bits) \
  assign wants_random[c] = unit.random_ready_o; \
  `CHECK(has_the_mask, !is_started[c] || 256'(unit.cfg_key_mask_i) == job_mask) \
  `CHECK(has_the_words, {unit.random_valid_i, unit.random_i} == {random_valid, random[bits-1:0]})

for (genvar c = 0; c < 5; c++) begin : g_core
  if (!CAPABILITIES[c] || MASKED == 0 || c < Hight) begin : g_unmasked
    assign wants_random[c] = 1'b0;
  end

  if (!CAPABILITIES[c]) begin : g_absent
    assign {idle[c], ready[c], is_started[c], outputs[c]} = {1'b1, 2'b00, beat_t'(0)};
  end else if (c < Sha3) begin : g_lsh
    `define LSH dut.u_cores.g_plain.u_cores.g_core[c].g_lsh.u_core
    `KEYED_CORE(`LSH)
    `CHECK(is_built_so, {`LSH.WORD_WIDTH, `LSH.MIX_UNITS, `LSH.DOUBLE_BUFFER, `LSH.SAVE_STATE} ==
                        {32 << c, LSH_MIX_UNITS, LSH_DOUBLE_BUFFER, SAVE_STATE})
    `SETTINGS({32'(`LSH.cfg_output_bits_i), `LSH.cfg_restore_i, `LSH.cfg_save_i},
              {job_q.output_bits < 1024 ? job_q.output_bits : 32'd0, job_q.restore, job_q.save})
  end else if (c == Sha3) begin : g_sha3
    `define SHA3 dut.u_cores.g_plain.u_cores.g_core[c].g_sha3.u_core
    `KEYED_CORE(`SHA3)
    `CHECK(is_built_so, {`SHA3.MODES, `SHA3.SAVE_STATE} == {SHA3_MODES, SAVE_STATE})
    `SETTINGS({`SHA3.cfg_mode_i, `SHA3.cfg_output_bits_i, `SHA3.cfg_restore_i, `SHA3.cfg_save_i},
              {job_q.mode, job_q.output_bits, job_q.restore, job_q.save})
  end else if (c == Hight && MASKED == 0) begin : g_hight
    `define HIGHT dut.u_cores.g_plain.u_cores.g_core[c].g_hight.u_core
    `HIGHT_CORE(`HIGHT)
    `CHECK(is_built_so, {`HIGHT.MODES, `HIGHT.PIPELINED} == {HIGHT_MODES, HIGHT_PIPELINED})
  end else if (c == Hight) begin : g_masked_hight
    `HIGHT_CORE(dut.u_cores.g_masked_hight.u_core)
    `MASKED_CORE(dut.u_cores.g_masked_hight.u_core, 10)
  end else if (MASKED == 0) begin : g_kmac
    `KMAC_CORE(dut.u_cores.g_kmac.u_core)
  end else begin : g_masked_kmac
    `KMAC_CORE(dut.u_cores.g_masked_kmac.u_core)
    `MASKED_CORE(dut.u_cores.g_masked_kmac.u_core, 805)
  end
end
