`include "checks.svh"

// The register map of docs/accelerator.md: what each access does, and what each read gives.
module register_monitor import gemel_checker_pkg::*; #(
  parameter logic [31:0] CAPABILITIES,
  parameter int CONFIG_WIDTH = 12, STATUS_WIDTH = 5
) (
  input  logic         aclk, aresetn, started, irq_o,

  input  logic         writing, reading, fails,
  input  logic [11:0]  offset,
  input  logic [31:0]  data,
  input  logic [3:0]   strobe,
  output logic         succeeds, is_mistake,
  output logic [31:0]  read_value,

  // The chosen core, and its streams.
  input  logic         core_idle, core_ready, core_fails, has_word,
  input  logic [31:0]  word,
  input  logic [1:0]   moves,
  output logic         pushes, pops,  // a DATA access that is no mistake

  // Whether CONFIG names a job that may run, and what else can stop one or show in STATUS.
  input  logic         can_run, breaks,
  input  logic [STATUS_WIDTH-1:0] more_status,

  output logic         starts, launches, busy_q, streaming_q, abort_q, flush_q,
  output logic [CONFIG_WIDTH-1:0] config_q,
  output logic [31:0]  output_bits_q,
  output logic [5:0]   last_bits_q,
  output logic [127:0] key_q,
  output logic [63:0]  iv_q
);

  // ---- Which accesses succeed, and when

  logic unmapped, no_job, partial_word, too_many_bits, second_start, is_push, is_pop;

  gemel_access_mistakes u_mistakes (
    .write_i        (writing),
    .read_i         (reading),
    .offset_i       (offset),
    .command_i      (data[2:0]),
    .strobe_i       (strobe),
    .busy_i         (busy_q),
    .streaming_i    (streaming_q),
    .last_bits_i    (last_bits_q),
    .unmapped_o     (unmapped),
    .no_job_o       (no_job),
    .partial_word_o (partial_word),
    .too_many_bits_o(too_many_bits),
    .second_start_o (second_start)
  );

  assign is_mistake = unmapped || no_job || partial_word || too_many_bits || second_start;
  assign is_push    = writing && strobe != '0 && (offset == DataIn || offset == DataLast);
  assign is_pop     = reading && offset == DataOut;
  assign pushes     = is_push && !is_mistake;
  assign pops       = is_pop && !is_mistake;
  assign succeeds   = (writing || reading) && !is_mistake && (is_push ? core_ready : !is_pop || has_word);

  // A register's value after this cycle: the strobed bytes of a write to it replace its own.
  function automatic logic [31:0] written(logic [11:0] register, logic [31:0] value);
    for (int b = 0; b < 4; b++) if (writing && offset == register && strobe[b]) value[8*b+:8] = data[8*b+:8];
    return value;
  endfunction

  // ---- A key that a job has used serves again as it is, or once every byte has been written anew

  logic key_used_q, key_is_whole;
  logic [15:0] rewritten_q;

  assign key_is_whole = !key_used_q || rewritten_q == '0 || rewritten_q == '1;

  // ---- Commands

  logic start, abort, reset, uses_key, spoils, stops;

  assign {reset, abort, start} = 3'(written(Command, '0));
  assign starts   = start && !abort && !reset && !busy_q;
  assign uses_key = config_q[3:0] == 4'd3 && 32'(config_q) < 'h1000;
  assign launches = starts && can_run && (!config_q[11] || CAPABILITIES[9]) && (!uses_key || key_is_whole);
  assign spoils   = breaks || (fails && (is_push || is_pop || second_start));
  assign stops    = abort || reset || spoils;

  // ---- State

  logic done_q, error_q, irq_q, clears_done, clears_error, by_register;
  logic [STATUS_WIDTH-1:0] status, irq_enable_q;
  logic [1:0] progress_q;

  assign {clears_error, clears_done} = 2'(written(Status, '0));
  assign by_register = busy_q && !streaming_q && !flush_q;
  assign status = more_status |
      STATUS_WIDTH'({busy_q, by_register && has_word, by_register && core_ready, error_q, done_q});

  always_ff @(posedge aclk) begin
    irq_enable_q  <= STATUS_WIDTH'(written(IrqEnable, 32'(irq_enable_q)));
    config_q      <= CONFIG_WIDTH'(written(Config, 32'(config_q)));
    output_bits_q <= written(OutputBits, output_bits_q);
    last_bits_q   <= 6'(written(LastBits, 32'(last_bits_q)));
    for (int w = 0; w < 4; w++) key_q[32*w+:32] <= written(Key + 12'(4 * w), key_q[32*w+:32]);
    for (int w = 0; w < 2; w++) iv_q[32*w+:32] <= written(Iv + 12'(4 * w), iv_q[32*w+:32]);
    for (int b = 0; b < 16; b++) if (writing && offset == Key + 12'(b / 4 * 4) && strobe[b%4]) rewritten_q[b] <= 1'b1;
    if (launches && uses_key) {key_used_q, rewritten_q} <= {1'b1, 16'd0};
    if (abort || reset) {key_q, iv_q, key_used_q} <= '0;

    progress_q <= moves | (progress_q & ~2'(written(Progress, '0)));
    irq_q      <= |(status & irq_enable_q);

    // A stream job is stopped by the core's abort, which keeps AXI's rules, and any other by its reset.
    abort_q <= stops && streaming_q;
    flush_q <= reset || (stops && !streaming_q);

    if (starts) begin
      {busy_q, done_q, error_q} <= launches ? 3'b100 : 3'b011;
      streaming_q <= config_q[11] && CAPABILITIES[9];
    end else begin
      busy_q  <= busy_q && !core_idle;
      done_q  <= (done_q && !clears_done) || (busy_q && core_idle);
      error_q <= (error_q && !clears_error) || core_fails || spoils || (stops && busy_q);
    end

    if (!aresetn) begin
      {irq_enable_q, config_q, output_bits_q, last_bits_q, key_q, iv_q, key_used_q, progress_q, irq_q} <= '0;
      {abort_q, flush_q, busy_q, done_q, error_q, streaming_q} <= '0;
    end
  end

  always_comb begin
    case (offset)
      Id:           read_value = {<<8{"GEML"}};
      Version:      read_value = 2;
      Capabilities: read_value = CAPABILITIES;
      Status:       read_value = 32'(status);
      IrqEnable:    read_value = 32'(irq_enable_q);
      Progress:     read_value = 32'(progress_q);
      Config:       read_value = 32'(config_q);
      OutputBits:   read_value = output_bits_q;
      LastBits:     read_value = 32'(last_bits_q);
      DataOut:      read_value = word;
      default:      read_value = '0;
    endcase
  end

  `CHECK(interrupt, irq_o == irq_q)
  `CHECK(no_access_meets_a_flush, !(flush_q && (writing || reading)))
  `CHECK(only_streams_abort, !abort_q || streaming_q)
  `CHECK(streams_are_built_in, !streaming_q || CAPABILITIES[9])

  `REACH(job_ends_well, status == 1)

endmodule
