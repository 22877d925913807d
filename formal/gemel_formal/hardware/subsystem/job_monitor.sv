`include "checks.svh"

// One job, between the registers and its core. An HMAC is RFC 2104's two hashes. What comes out is
// the job's last answer and no other, and of a tag that is verified only whether it was right.
module job_monitor import job_pkg::*; #(
  parameter int WIDTH,
  parameter type beat_t
) (
  input  logic             aclk, started, launches, stops,
  input  job_t             next_job,
  input  logic [255:0]     next_key,
  input  logic [63:0]      next_iv,
  input  logic [63:0][7:0] tag_q,

  output logic             runs_q, is_right,
  output job_t             job_q,
  output logic [31:0][7:0] job_key_q,
  output logic [63:0]      job_iv_q,

  input  beat_t            in,
  output logic             in_ready,
  output beat_t            out,
  input  logic             out_ready,

  input  logic             core_starts, core_is_ready,
  output logic             may_start, is_live, takes_output,
  output beat_t            core_in,
  input  beat_t            core_out
);

  localparam int Bytes = WIDTH / 8;

  logic ends;

  assign ends = stops || (out.valid && out_ready && out.last);

  always_ff @(posedge aclk) begin
    if (launches) {runs_q, job_q, job_key_q, job_iv_q} <= {1'b1, next_job, next_key, next_iv};
    if (ends) {runs_q, job_q, job_key_q, job_iv_q} <= '0;
  end

  // ---- The messages that the core is given

  logic [1:0] messages_q;     // begun so far
  logic [8:0] fed_q, heard_q; // bytes of this message but for the user's, and of the inner digest
  logic is_closed_q, has_inner_q, passes, feeds, hears;
  logic [63:0][7:0] inner_q;
  logic [8:0] block, length;

  assign block     = block_bytes(job_q);
  assign length    = block + 9'(tag_bytes(job_q));
  assign is_live   = messages_q != 0;
  assign may_start = runs_q && (messages_q == 0 || (messages_q == 1 && has_inner_q));
  assign passes    = !job_q.hmac || (messages_q == 1 && fed_q == block && !is_closed_q);
  assign in_ready  = is_live && passes && core_is_ready;
  assign feeds     = core_in.valid && core_is_ready;

  always_comb begin
    logic [8:0] at;

    core_in = '0;
    for (int b = 0; b < Bytes; b++) begin
      at = fed_q | 9'(b);
      core_in.keep[b] = at < length;
      if (at >= block) core_in.data[8*b+:8] = inner_q[6'(at-block)];
      else core_in.data[8*b+:8] = (at < 32 ? job_key_q[5'(at)] : 8'd0) ^ (messages_q == 1 ? 8'h36 : 8'h5c);
    end
    {core_in.valid, core_in.last} = {!is_closed_q, fed_q + 9'(Bytes) >= length};
    if (passes) core_in = in;
    if (!is_live) core_in.valid = 1'b0;
  end

  // ---- Its answers

  logic is_final, is_inner, is_same_q, is_same, judges;
  logic [6:0] judged_q, count;

  assign is_final     = !job_q.hmac || (messages_q == 2 && is_closed_q) || core_out.user[0];
  assign is_inner     = !is_final && messages_q == 1 && is_closed_q && !has_inner_q;
  assign takes_output = is_inner || (is_final && (out_ready || (job_q.verify && !core_out.last)));
  assign hears        = core_out.valid && is_inner;
  assign judges       = is_live && job_q.verify && is_final && core_out.valid && takes_output;
  assign count        = 7'($countones(core_out.keep));
  assign is_right     = judges && core_out.last && is_same && count != 0 && judged_q + count == tag_bytes(job_q);

  always_comb begin
    out = is_live && is_final && (!job_q.verify || core_out.last) ? core_out : '0;
    if (job_q.verify) {out.data, out.keep} = '0;

    is_same = is_same_q;
    for (int b = 0; b < Bytes; b++) is_same &= !core_out.keep[b] || core_out.data[8*b+:8] == tag_q[6'(judged_q)|6'(b)];
  end

  always_ff @(posedge aclk) begin
    if (feeds && !passes) fed_q <= fed_q + 9'(Bytes);
    if (feeds && core_in.last && job_q.hmac) is_closed_q <= 1'b1;
    if (core_starts) {messages_q, fed_q, is_closed_q} <= {messages_q + 2'd1, 10'd0};
    if (hears) {has_inner_q, heard_q} <= {core_out.last, heard_q < 256 ? heard_q + 9'(Bytes) : heard_q};
    for (int b = 0; b < 64; b += Bytes) if (hears && heard_q == 9'(b)) inner_q[b+:Bytes] <= core_out.data;
    if (judges) {is_same_q, judged_q} <= {is_same && judged_q + count < tag_bytes(job_q), judged_q + count};
    if (ends) {messages_q, fed_q, is_closed_q, has_inner_q, heard_q, inner_q, judged_q} <= '0;
    if (ends) is_same_q <= 1'b1;
  end

  `CHECK(starts_in_turn, stops || !core_starts || may_start)

endmodule
