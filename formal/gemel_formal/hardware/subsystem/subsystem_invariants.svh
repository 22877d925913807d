// What makes the proof inductive: the subsystem's own registers hold what the monitors' do. These
// are proved like the rest, and also show that no key, digest or verdict outlasts its job.

`define RUNNER dut.u_runner
`define HMAC dut.u_runner.u_hmac

// As in those two modules.
localparam logic [2:0] Idle = 0, Seeding = 1, Refreshing = 2, Fetching = 3, Starting = 4, Running = 5;
localparam logic [2:0] InnerKey = 0, Message = 1, InnerDigest = 2, Restart = 3;
localparam logic [2:0] OuterKey = 4, OuterMessage = 5, OuterDigest = 6;

`CHECK(same_own, {dut.claimed, dut.tag, dut.custom, dut.custom_bytes, dut.matched_q, dut.is_secure_q} ==
                 {claimed_q, tag_q, custom_q, custom_bytes_q, matched_q, is_secure_job_q})
`CHECK(same_addresses, {dut.u_own.source_q, dut.u_own.target_q} == {source_q, target_q} &&
                       65'(source_q | target_q) < 65'd1 << AXI_ADDR_WIDTH)
`CHECK(same_uses, {dut.u_keys.locked_q, dut.u_keys.loaded_uses_q, dut.u_keys.port_uses_q, dut.u_keys.has_port_q} ==
                  {locked_q, uses_q, u_keys.has_port_q})
`CHECK(same_written, 24'(dut.u_keys.written_q) == {u_keys.has_mask_q, u_keys.has_word_q})

for (genvar s = 0; s <= MASKED; s++) begin : g_share
  `CHECK(same_keys, {dut.u_keys.g_share[s].loaded_q, dut.u_keys.g_share[s].port_q} ==
                    (s == 0 ? values ^ masks_q : masks_q))
  `CHECK(same_job_key, `RUNNER.cores_key_o[s] == (job_q.key != 0 && `RUNNER.state_q < Starting ? '0 :
                                                  s == 0 ? job_key_q ^ job_mask : job_mask))
end

`CHECK(no_start_meets_a_stop, !abort_q || busy_q || !(writing || reading))
`CHECK(runs_a_permitted_job, runs_q ? busy_q && exists(job_q, CAPABILITIES) && is_permitted(job_q, uses_q, claimed_q)
                                    : {job_q, job_key_q, job_iv_q} == '0)
`CHECK(keeps_its_key, job_key_q == key_of(job_q, values, job_key_q[127:0]))
`CHECK(keeps_its_claim, !busy_q || claimed_q || !is_secure_job_q)

`CHECK(same_state, `RUNNER.state_q == (!runs_q ? Idle : is_live ? Running :
                   is_masked_job && !is_fresh_q ? (is_seeded_q ? Refreshing : Seeding) :
                   core_starts ? Starting : Fetching))
`CHECK(is_prepared_in_turn, (runs_q || !is_live) && (is_masked_job || !is_seeded_q) && (is_seeded_q || !is_fresh_q))
`CHECK(is_live_once_fresh, !is_live || is_fresh_q == is_masked_job)
`CHECK(same_runner, {`RUNNER.verifies_q, `RUNNER.is_hmac_q, `RUNNER.key_q, job_q.stream, `RUNNER.cores_config_o,
                     `RUNNER.cores_output_bits_o, `RUNNER.cores_iv_o} == {job_q, job_iv_q})
`CHECK(same_lengths, (!job_q.hmac || `RUNNER.block_bytes_q == u_job.block) &&
                     (!(job_q.hmac || job_q.verify) || `RUNNER.tag_bytes_q == tag_bytes(job_q)))
`CHECK(same_verdict, `RUNNER.u_tag.differs_q == !u_job.is_same_q && (!u_job.is_same_q ||
                     (u_job.judged_q == 7'(Bytes) * 7'(`RUNNER.u_tag.beat_q) &&
                      (u_job.judged_q == 0 || u_job.judged_q < tag_bytes(job_q)))))
`CHECK(same_inner_digest, `HMAC.digest_q == u_job.inner_q)
`CHECK(same_beat_size, (u_job.fed_q | u_job.heard_q) % Bytes == 0 && u_job.heard_q <= 256)

logic [11:0] hmac_state;
logic hmac_is_sane;

always_comb begin
  hmac_is_sane = u_job.has_inner_q == (u_job.messages_q == 2) && (u_job.has_inner_q || u_job.heard_q == 0);
  if (!job_q.hmac || !is_live) begin
    hmac_state   = {InnerKey, 9'd0};
    hmac_is_sane = u_job.messages_q <= 1 && {u_job.fed_q, u_job.heard_q, u_job.is_closed_q, u_job.has_inner_q} == '0;
  end else if (u_job.is_closed_q && u_job.messages_q == 1) begin
    hmac_state   = u_job.has_inner_q ? {Restart, 9'd0} : {InnerDigest, u_job.heard_q};
    hmac_is_sane = 1'b1;
  end else if (u_job.is_closed_q) begin
    hmac_state    = {OuterDigest, 9'd0};
    hmac_is_sane &= u_job.messages_q == 2;
  end else if (u_job.messages_q == 1) begin
    hmac_state    = u_job.fed_q < u_job.block ? {InnerKey, u_job.fed_q} : {Message, 9'd0};
    hmac_is_sane &= u_job.fed_q <= u_job.block;
  end else begin
    hmac_state = u_job.fed_q < u_job.block ? {OuterKey, u_job.fed_q}
                                           : {OuterMessage, u_job.fed_q - u_job.block};
    hmac_is_sane &= u_job.messages_q == 2 && u_job.fed_q < u_job.length;
  end
end

`CHECK(same_phase, {`HMAC.phase_q, `HMAC.sent_q} == hmac_state && hmac_is_sane)
