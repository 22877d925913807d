// The registers of registers.toml, which gemel_accel and gemel_subsystem share: they start and stop
// one job at a time, and join its cores to the DATA registers or to the streams.
module gemel_job_registers #(
  parameter int STREAMS      = 0,
  parameter int STREAM_WIDTH = 32,
  parameter int CONFIG_WIDTH = 12,  // the subsystem has more bits in these two
  parameter int STATUS_WIDTH = 5
) (
  input  logic                      aclk,
  input  logic                      aresetn,
  output logic                      irq_o,

  // An access, as gemel_axil_port gives it.
  input  logic                      write_i,
  input  logic                      read_i,
  input  logic [11:0]               address_i,
  input  logic [31:0]               data_i,
  input  logic [3:0]                strobe_i,
  output logic                      accept_o,
  output logic                      refuse_o,
  output logic [31:0]               data_o,
  input  logic                      refused_i,

  input  logic [31:0]               capabilities_i,
  input  logic [STATUS_WIDTH-1:0]   status_i,       // ORed into STATUS
  output logic [CONFIG_WIDTH-1:0]   config_o,
  output logic [31:0]               output_bits_o,
  output logic [5:0]                last_bits_o,
  output logic [127:0]              key_o,
  output logic [63:0]               iv_o,

  input  logic                      supported_i,    // config_o names a job that may run
  output logic                      starts_o,       // START, between jobs
  output logic                      launches_o,     // and its job runs
  input  logic                      idle_i,
  input  logic                      fail_i,         // stops the job, with ERROR
  output logic                      busy_o,
  output logic                      streaming_o,
  output logic                      abort_o,        // stop, by the streams' rules
  output logic                      flush_o,        // stop at once

  // The cores' input, and their output.
  output logic                      in_valid_o,
  input  logic                      in_ready_i,
  output logic [STREAM_WIDTH-1:0]   in_data_o,
  output logic [STREAM_WIDTH/8-1:0] in_keep_o,
  output logic                      in_last_o,
  output logic [2:0]                in_user_o,

  input  logic                      out_valid_i,
  output logic                      out_ready_o,
  input  logic [STREAM_WIDTH-1:0]   out_data_i,
  input  logic [STREAM_WIDTH/8-1:0] out_keep_i,
  input  logic                      out_last_i,
  input  logic                      out_error_i,

  input  logic                      s_axis_tvalid,
  output logic                      s_axis_tready,
  input  logic [STREAM_WIDTH-1:0]   s_axis_tdata,
  input  logic [STREAM_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                      s_axis_tlast,
  input  logic [2:0]                s_axis_tuser,

  output logic                      m_axis_tvalid,
  input  logic                      m_axis_tready,
  output logic [STREAM_WIDTH-1:0]   m_axis_tdata,
  output logic [STREAM_WIDTH/8-1:0] m_axis_tkeep,
  output logic                      m_axis_tlast,
  output logic                      m_axis_tuser
);

  localparam int StreamCapabilities = STREAMS * (gemel_accel_pkg::CapabilitiesStreamsMask |
      (STREAM_WIDTH == 64 ? gemel_accel_pkg::CapabilitiesWideStreamsMask : 0));

  logic write;
  logic [31:0] offset, mask, ones;

  // An adapter from a wider bus also writes the word beside the one that is meant, with no strobes.
  assign write  = write_i && strobe_i != '0;
  assign offset = 32'(address_i);
  assign mask   = {{8{strobe_i[3]}}, {8{strobe_i[2]}}, {8{strobe_i[1]}}, {8{strobe_i[0]}}};
  assign ones   = data_i & mask;

  // ---- Commands

  logic commands, wants_start, wants_abort, wants_reset, pushes, pushes_last, pops;

  assign commands    = write && offset == gemel_accel_pkg::CommandOffset;
  assign wants_reset = commands && ones[gemel_accel_pkg::CommandResetShift];
  assign wants_abort = wants_reset || (commands && ones[gemel_accel_pkg::CommandAbortShift]);
  assign wants_start = commands && ones[gemel_accel_pkg::CommandStartShift] && !wants_abort;
  assign pushes_last = write && offset == gemel_accel_pkg::DataLastOffset;
  assign pushes      = pushes_last || (write && offset == gemel_accel_pkg::DataInOffset);
  assign pops        = read_i && offset == gemel_accel_pkg::DataOutOffset;

  // ---- Registers that only hold a value

  logic [STATUS_WIDTH-1:0] irq_enable_q;
  logic [CONFIG_WIDTH-1:0] config_q;
  logic [31:0] output_bits_q;
  logic [5:0] last_bits_q;
  logic [5:0][31:0] secrets_q;  // KEY, then IV
  logic [5:0] writes_secret;

  always_ff @(posedge aclk) begin
    if (!aresetn) begin
      irq_enable_q  <= '0;
      config_q      <= '0;
      output_bits_q <= '0;
      last_bits_q   <= '0;
    end else if (write) begin
      case (offset)
        gemel_accel_pkg::IrqEnableOffset:
          irq_enable_q <= STATUS_WIDTH'(32'(irq_enable_q) & ~mask | ones);
        gemel_accel_pkg::ConfigOffset:     config_q <= CONFIG_WIDTH'(32'(config_q) & ~mask | ones);
        gemel_accel_pkg::OutputBitsOffset: output_bits_q <= output_bits_q & ~mask | ones;
        gemel_accel_pkg::LastBitsOffset:   last_bits_q <= last_bits_q & ~mask[5:0] | ones[5:0];
        default:                           ;
      endcase
    end
  end

  for (genvar w = 0; w < 6; w++) begin : g_secret
    localparam int Offset =
        w < 4 ? gemel_accel_pkg::KeyOffset + 4 * w : gemel_accel_pkg::IvOffset + 4 * (w - 4);

    assign writes_secret[w] = write && offset == Offset;

    always_ff @(posedge aclk) begin
      if (!aresetn || wants_abort) secrets_q[w] <= '0;
      else if (writes_secret[w]) secrets_q[w] <= secrets_q[w] & ~mask | ones;
    end
  end

  // ---- The job

  logic busy_q, done_q, error_q, streaming_q, abort_q, flush_q;
  logic wants_stream, starts, launches, spoiled, by_register, finishes, mixes_keys;

  assign wants_stream = config_q[gemel_accel_pkg::ConfigStreamShift];
  assign starts       = wants_start && !busy_q;
  assign launches     = starts && supported_i && (STREAMS != 0 || !wants_stream) && !mixes_keys;
  assign by_register  = busy_q && !streaming_q && !flush_q;
  assign finishes     = busy_q && idle_i;

  // With a word missing, or two messages run together, the result would be plausible and wrong.
  assign spoiled = fail_i || (refused_i && (pushes || pops || wants_start));

  always_ff @(posedge aclk) begin
    if (!aresetn) begin
      {busy_q, done_q, error_q, streaming_q, abort_q, flush_q} <= '0;
    end else begin
      // Only the stream ports have rules to keep; without them, a reset of the cores is quicker.
      abort_q <= (wants_abort || spoiled) && streaming_q;
      flush_q <= wants_reset || ((wants_abort || spoiled) && !streaming_q);

      if (write && offset == gemel_accel_pkg::StatusOffset) begin
        if (ones[gemel_accel_pkg::StatusDoneShift]) done_q <= 1'b0;
        if (ones[gemel_accel_pkg::StatusErrorShift]) error_q <= 1'b0;
      end
      if (spoiled || (wants_abort && busy_q) || (out_valid_i && out_error_i)) error_q <= 1'b1;
      if (finishes) {busy_q, done_q} <= 2'b01;
      if (starts) begin
        busy_q      <= launches;
        done_q      <= !launches;
        error_q     <= !launches;
        streaming_q <= STREAMS != 0 && wants_stream;
      end
    end
  end

  assign {starts_o, launches_o}   = {starts, launches};
  assign {busy_o, streaming_o}    = {busy_q, streaming_q};
  assign {abort_o, flush_o}       = {abort_q, flush_q};
  assign {config_o, iv_o, key_o}  = {config_q, secrets_q};
  assign output_bits_o            = output_bits_q;
  assign last_bits_o              = last_bits_q;

  // ---- A used key is replaced whole. Jobs under a mix of two keys would give the old one away, a
  // few bytes at a time.

  logic [3:0][3:0] used_bytes_q;
  logic needs_key;

  // A job with any of the subsystem's bits of CONFIG has no use for KEY.
  assign needs_key  = config_q[gemel_accel_pkg::ConfigCoreShift+:4] == 4'(gemel_accel_pkg::CoreHight) &&
                      32'(config_q) < 2 * gemel_accel_pkg::ConfigStreamMask;
  assign mixes_keys = needs_key && |used_bytes_q && !(&used_bytes_q);

  for (genvar w = 0; w < 4; w++) begin : g_used
    always_ff @(posedge aclk) begin
      if (!aresetn || wants_abort) used_bytes_q[w] <= '0;
      else if (launches && needs_key) used_bytes_q[w] <= '1;
      else if (writes_secret[w]) used_bytes_q[w] <= used_bytes_q[w] & ~strobe_i;
    end
  end

  // ---- Whether the streams move, by which a driver tells a long job from a stalled one

  logic [1:0] progress_q, moves, forgets;

  assign moves[gemel_accel_pkg::ProgressInputShift]  = s_axis_tvalid && s_axis_tready;
  assign moves[gemel_accel_pkg::ProgressOutputShift] = m_axis_tvalid && m_axis_tready;
  assign forgets = write && offset == gemel_accel_pkg::ProgressOffset ? ones[1:0] : '0;

  always_ff @(posedge aclk) progress_q <= aresetn ? progress_q & ~forgets | moves : '0;

  // ---- Reads, and which accesses go through

  logic [31:0] out_word;
  logic [4:0] own_status;
  logic [STATUS_WIDTH-1:0] status;
  logic word_valid, has_word, can_push;

  assign has_word = by_register && word_valid;
  assign can_push = by_register && &strobe_i && !(pushes_last && last_bits_q > 6'd32);

  assign own_status[gemel_accel_pkg::StatusDoneShift]     = done_q;
  assign own_status[gemel_accel_pkg::StatusErrorShift]    = error_q;
  assign own_status[gemel_accel_pkg::StatusInReadyShift]  = by_register && in_ready_i;
  assign own_status[gemel_accel_pkg::StatusOutValidShift] = has_word;
  assign own_status[gemel_accel_pkg::StatusBusyShift]     = busy_q;

  assign status = STATUS_WIDTH'(own_status) | status_i;

  always_ff @(posedge aclk) irq_o <= aresetn && (status & irq_enable_q) != '0;

  logic readable, writable;

  always_comb begin
    data_o   = '0;
    readable = 1'b1;
    case (offset)
      gemel_accel_pkg::IdOffset:           data_o = gemel_accel_pkg::IdValue;
      gemel_accel_pkg::VersionOffset:      data_o = gemel_accel_pkg::VersionValue;
      gemel_accel_pkg::CapabilitiesOffset: data_o = capabilities_i | StreamCapabilities;
      gemel_accel_pkg::StatusOffset:       data_o = 32'(status);
      gemel_accel_pkg::IrqEnableOffset:    data_o = 32'(irq_enable_q);
      gemel_accel_pkg::ProgressOffset:     data_o = 32'(progress_q);
      gemel_accel_pkg::ConfigOffset:       data_o = 32'(config_q);
      gemel_accel_pkg::OutputBitsOffset:   data_o = output_bits_q;
      gemel_accel_pkg::LastBitsOffset:     data_o = 32'(last_bits_q);
      gemel_accel_pkg::DataOutOffset:      data_o = out_word;
      // Such an adapter also reads both words of a pair.
      gemel_accel_pkg::CapabilitiesOffset + 4, gemel_accel_pkg::ProgressOffset + 4,
      gemel_accel_pkg::LastBitsOffset + 4, gemel_accel_pkg::DataOutOffset + 4: data_o = '0;
      default:                             readable = 1'b0;
    endcase
    case (offset)
      gemel_accel_pkg::CommandOffset: writable = !(wants_start && busy_q);
      gemel_accel_pkg::StatusOffset, gemel_accel_pkg::IrqEnableOffset,
      gemel_accel_pkg::ProgressOffset, gemel_accel_pkg::ConfigOffset,
      gemel_accel_pkg::OutputBitsOffset, gemel_accel_pkg::LastBitsOffset: writable = 1'b1;
      default: writable = writes_secret != '0 || strobe_i == '0;
    endcase
  end

  assign accept_o = pushes ? can_push && in_ready_i : pops ? has_word : read_i ? readable : writable;
  assign refuse_o = pushes ? !can_push : !(pops && by_register);

  // ---- The DATA registers as streams of the cores' width

  logic clear, packed_valid, packed_last, unpacker_ready;
  logic [STREAM_WIDTH-1:0] packed_data;
  logic [STREAM_WIDTH/8-1:0] packed_keep;
  logic [2:0] packed_user;

  assign clear = !aresetn || flush_q || !busy_q;

  gemel_word_packer #(
    .DATA_WIDTH(STREAM_WIDTH)
  ) u_packer (
    .clk_i        (aclk),
    .clear_i      (clear),
    .valid_i      (pushes && can_push),
    .word_i       (data_i),
    .last_i       (pushes_last),
    .last_bits_i  (last_bits_q),
    .m_axis_tvalid(packed_valid),
    .m_axis_tready(in_ready_i),
    .m_axis_tdata (packed_data),
    .m_axis_tkeep (packed_keep),
    .m_axis_tlast (packed_last),
    .m_axis_tuser (packed_user)
  );

  gemel_word_unpacker #(
    .DATA_WIDTH(STREAM_WIDTH)
  ) u_unpacker (
    .clk_i        (aclk),
    .clear_i      (clear),
    .s_axis_tvalid(out_valid_i),
    .s_axis_tready(unpacker_ready),
    .s_axis_tdata (out_data_i),
    .s_axis_tkeep (out_keep_i),
    .valid_o      (word_valid),
    .ready_i      (pops && by_register),
    .word_o       (out_word)
  );

  assign in_valid_o  = streaming_q ? s_axis_tvalid : packed_valid;
  assign in_data_o   = streaming_q ? s_axis_tdata : packed_data;
  assign in_keep_o   = streaming_q ? s_axis_tkeep : packed_keep;
  assign in_last_o   = streaming_q ? s_axis_tlast : packed_last;
  assign in_user_o   = streaming_q ? s_axis_tuser : packed_user;
  assign out_ready_o = streaming_q ? m_axis_tready : unpacker_ready;

  assign s_axis_tready = streaming_q && in_ready_i;
  assign {m_axis_tvalid, m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tuser} =
      streaming_q ? {out_valid_i, out_data_i, out_keep_i, out_last_i, out_error_i} : '0;

endmodule
