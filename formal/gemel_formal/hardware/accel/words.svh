// How the DATA registers, or the streams, become the beats `in`, and what becomes of the beats `out`.

// ---- Input: a beat is the words that were written since the last beat, in order

logic [STREAM_WIDTH-1:0] gathered_q;
int words_in_q, bits;

always_comb begin
  in.last  = offset == gemel_checker_pkg::DataLast;
  in.valid = pushes && (in.last || words_in_q == Words - 1);
  in.data  = gathered_q | STREAM_WIDTH'(data) << 32 * words_in_q;
  bits     = 32 * words_in_q + (in.last ? int'(last_bits_q) : 32);
  in.user  = 3'(-bits);
  for (int b = 0; b < Bytes; b++) in.keep[b] = bits > 8 * b;
  if (streaming_q) in = {s_axis_tvalid, s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tuser};
end

always_ff @(posedge aclk) begin
  if (clear || !busy_q || (pushes && succeeds && in.valid)) {words_in_q, gathered_q} <= '0;
  else if (pushes && succeeds) {words_in_q, gathered_q} <= {words_in_q + 1, in.data};
end

`CHECK(stream_input, s_axis_tready == (streaming_q && in_ready))

// ---- Output: each word of a beat that keeps a byte is read once, in order

int words_out_q;
logic ends_beat;

assign has_word  = out.valid && out.keep != '0;
assign word      = 32'(out.data >> 32 * words_out_q);
assign ends_beat = out.keep >> 4 * (words_out_q + 1) == '0;
assign out_ready = streaming_q ? m_axis_tready : !has_word || (pops && ends_beat);

always_ff @(posedge aclk) begin
  if (clear || !busy_q || (pops && succeeds && ends_beat)) words_out_q <= 0;
  else if (pops && succeeds) words_out_q <= words_out_q + 1;
end

`CHECK(stream_output, {m_axis_tvalid, m_axis_tdata, m_axis_tkeep, m_axis_tlast, 3'(m_axis_tuser)} ==
                      (streaming_q ? out : '0))
`CHECK(reads_within_the_beat, words_out_q == 0 || clear || !busy_q || (!streaming_q && out.keep >> 4 * words_out_q != '0))
