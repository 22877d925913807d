// The result of a hash or of KMAC: the leading bits of `result`, with a squeeze after each block.
// A stop ends an extendable output that has begun, at once and with an empty beat.

logic sent;  // a witness
logic failed_q, squeeze_due_q, next_last, stoppable_q, begun_q, stopped_q, stopped;
logic [7:0] out_index_q, out_last_beat_q;
logic [31:0] remaining_q;
logic [31:0] remaining;  // a witness, because PDR is slow at counters
logic [DATA_WIDTH-1:0] wanted, next_data;
logic [Bytes-1:0] next_keep;

assign stopped = stopped_q || (stop && stoppable_q && begun_q);

always_comb begin
  for (int n = 0; n < DATA_WIDTH; n++) wanted[n] = !failed_q && !stopped && remaining > n;
  for (int b = 0; b < Bytes; b++) next_keep[b] = wanted[8*b];
  next_data = '0;
  for (int i = 0; i < STATE_BITS / DATA_WIDTH; i++) begin
    if (out_index_q == 8'(i)) next_data = result[i*DATA_WIDTH+:DATA_WIDTH] & wanted;
  end
end
assign next_last = failed_q || stopped || remaining <= DATA_WIDTH;

always_ff @(posedge aclk) begin
  if (squeezed) squeeze_due_q <= 1'b0;
  if (primitive_clear) wipe_due_q <= 1'b0;
  stopped_q <= stopped;
  if (sent) begun_q <= 1'b1;
  if (taken && final_q) begin
    {stoppable_q, begun_q, stopped_q} <= {extendable_q, 2'b00};
    {sending_q, failed_q, saving_q} <= {1'b1, error_q, save_q};
    {remaining_q, out_last_beat_q, out_index_q} <= {bits_q, last_beat_q, 8'd0};
  end
  if (sent) begin
    {sending_q, wipe_due_q} <= {!next_last, next_last};
    remaining_q <= remaining_q - DATA_WIDTH;
    out_index_q <= out_index_q + 1'b1;
    if (KECCAK && !saving_q && out_index_q == out_last_beat_q) begin
      {out_index_q, squeeze_due_q} <= {8'd0, !next_last};
    end
  end
  if (clear) {sending_q, squeeze_due_q, wipe_due_q} <= '0;
end

`CHECK(sends_a_finished_result, sent == (sending_q && (primitive_idle || stopped) && !squeeze_due_q &&
                                         !u_ports.stalled && !u_ports.closing_q))
`CHECK(squeezes_when_due, squeezed == squeeze_due_q)
`LEMMA(counts_the_bits, !sending_q || failed_q || remaining == remaining_q)
`CHECK(state_is_wiped_just_between_messages, primitive_clear == (clear || wipe_due_q))
`CHECK(idle, idle_o == (ports_idle && !open_q && !sending_q && !wipe_due_q))
