// HMAC (RFC 2104) round a hash core: it puts the padded key before the message, keeps the first
// digest to itself, and has the core hash that behind the padded key again.
//
// A job that is no HMAC passes through untouched.
module gemel_hmac #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    clk_i,
  input  logic                    clear_i,         // between jobs

  // These hold throughout a job.
  input  logic                    enable_i,
  input  logic [255:0]            key_i,
  input  logic [8:0]              block_bytes_i,   // whole beats, and no fewer than the key has
  input  logic [6:0]              digest_bytes_i,  // from 1 to 64

  output logic                    restart_o,       // the core, with the settings that it had
  input  logic                    core_idle_i,

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,

  output logic                    in_valid_o,
  input  logic                    in_ready_i,
  output logic [DATA_WIDTH-1:0]   in_data_o,
  output logic [DATA_WIDTH/8-1:0] in_keep_o,
  output logic                    in_last_o,
  output logic [2:0]              in_user_o,

  input  logic                    out_valid_i,
  input  logic [DATA_WIDTH-1:0]   out_data_i,
  input  logic                    out_last_i,
  input  logic                    out_error_i,
  output logic                    is_answer_o,     // the core's beat belongs to the job's answer
  output logic                    takes_o          // or else it is taken here
);

  localparam int Bytes = DATA_WIDTH / 8, KeyBeats = 32 / Bytes, DigestBeats = 64 / Bytes;

  typedef enum logic [2:0] {
    InnerKey, Message, InnerDigest, Restart, OuterKey, OuterMessage, OuterDigest
  } phase_e;

  phase_e phase_q;
  logic [8:0] sent_q;  // bytes of this phase, in either direction
  logic [DigestBeats-1:0][DATA_WIDTH-1:0] digest_q;

  logic passes, sends_key, moves, ends;
  logic [8:0] beat, left;
  logic [KeyBeats-1:0][DATA_WIDTH-1:0] key;
  logic [DATA_WIDTH-1:0] key_beat, digest_beat, pad;

  assign passes      = !enable_i || phase_q == Message;
  assign sends_key   = phase_q == InnerKey || phase_q == OuterKey;
  assign beat        = sent_q >> $clog2(Bytes);
  assign left        = (sends_key ? block_bytes_i : 9'(digest_bytes_i)) - sent_q;
  assign key         = key_i;
  assign key_beat    = beat < 9'(KeyBeats) ? key[beat[$clog2(KeyBeats)-1:0]] : '0;
  assign digest_beat = digest_q[beat[$clog2(DigestBeats)-1:0]];
  assign pad         = {Bytes{phase_q == InnerKey ? 8'h36 : 8'h5c}};

  assign s_axis_tready = passes && in_ready_i;
  assign in_valid_o    = passes ? s_axis_tvalid : sends_key || phase_q == OuterMessage;
  assign in_data_o     = passes ? s_axis_tdata : sends_key ? key_beat ^ pad : digest_beat;
  assign in_keep_o     = passes ? s_axis_tkeep : ~({Bytes{1'b1}} << left);
  assign in_last_o     = passes ? s_axis_tlast : !sends_key && ends;
  assign in_user_o     = passes ? s_axis_tuser : '0;

  assign is_answer_o = !enable_i || phase_q == OuterDigest || out_error_i;
  assign takes_o     = !is_answer_o && phase_q == InnerDigest;
  assign restart_o   = phase_q == Restart && core_idle_i;

  assign moves = phase_q == InnerDigest ? out_valid_i && takes_o : in_valid_o && in_ready_i;
  assign ends  = phase_q == Message ? s_axis_tlast :
                 phase_q == InnerDigest ? out_last_i : left <= 9'(Bytes);

  always_ff @(posedge clk_i) begin
    if (clear_i || !enable_i) begin
      phase_q <= InnerKey;
      sent_q  <= '0;
    end else if (restart_o || (moves && ends)) begin
      phase_q <= phase_e'(phase_q + 1'b1);
      sent_q  <= '0;
    end else if (moves && phase_q != Message && !sent_q[8]) begin
      sent_q <= sent_q + 9'(Bytes);
    end
  end

  for (genvar b = 0; b < DigestBeats; b++) begin : g_digest
    always_ff @(posedge clk_i) begin
      if (clear_i) digest_q[b] <= '0;
      else if (out_valid_i && takes_o && beat == b) digest_q[b] <= out_data_i;
    end
  end

endmodule
