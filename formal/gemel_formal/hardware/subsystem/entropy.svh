// Before a masked core starts, the expander gets five words of entropy that no other job had, and
// then its first word shares both keys anew.

logic is_masked_job, is_seeded_q, is_fresh_q, seeds, random_valid;

assign is_masked_job = MASKED != 0 && runs_q && job_q.core >= 4'(Hight);
assign refreshes     = is_seeded_q && !is_fresh_q && random_valid;

always_ff @(posedge aclk) begin
  {is_seeded_q, is_fresh_q} <= u_job.ends ? '0 : {is_seeded_q || seeds, is_fresh_q || refreshes};
end

`CHECK(starts_with_new_shares, stops || !core_starts || is_fresh_q == is_masked_job)

if (MASKED == 0) begin : g_unmasked
  assign {is_starved, seeds, random_valid, random} = '0;

  `CHECK(takes_no_entropy, !entropy_ready_o)
end else begin : g_masked
  `define EXPANDER dut.g_masked.u_expander

  logic [2:0] gathered_words_q;
  logic [4:0][15:0] seed_q;

  assign is_starved = is_masked_job && !is_seeded_q && gathered_words_q < 5;
  assign seeds      = is_masked_job && !is_seeded_q && gathered_words_q == 5;
  assign {random_valid, random} = {`EXPANDER.random_valid_o, `EXPANDER.random_o};

  always_ff @(posedge aclk) begin
    if (entropy_valid_i && entropy_ready_o) {gathered_words_q, seed_q} <= {gathered_words_q + 3'd1, entropy_i, seed_q[4:1]};
    if (!aresetn || seeds) {gathered_words_q, seed_q} <= '0;
  end

  `CHECK(takes_entropy, entropy_ready_o == (gathered_words_q < 5) && gathered_words_q <= 5)
  `CHECK(is_seeded, {`EXPANDER.aresetn, `EXPANDER.seed_valid_i, `EXPANDER.seed_i} == {aresetn, seeds, seed_q})
  `CHECK(uses_a_word_once, `EXPANDER.random_ready_i == ((is_seeded_q && !is_fresh_q) || wants_random != '0))
  `CHECK(same_words, dut.g_masked.u_seed.words_q == gathered_words_q)
end
