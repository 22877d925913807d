// The input half of a hash core: turns a packet into padded blocks.
//
// It writes beats into storage that the core owns, then offers the result as a job, and writes
// nothing more until that is taken. The storage must be zero at the start of each job, as the zeros
// of the padding are never written. A faulty message runs to its end like any other, and its last
// job carries the error.
module gemel_hash_loader #(
  parameter int DATA_WIDTH  = 64,
  parameter int INDEX_WIDTH = 5,    // counts the beats of a block, and of a saved state
  parameter int STATE_BITS  = 512,
  parameter int KECCAK      = 0     // see gemel_hash_pad
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    abort_i,
  output logic                    idle_o,

  input  logic                    cfg_valid_i,
  output logic                    cfg_ready_o,   // rises once the message's last job is taken
  input  logic                    cfg_illegal_i,
  input  logic                    cfg_restore_i,
  input  logic                    cfg_save_i,
  // The core holds these two while cfg_ready_o is low.
  input  logic [INDEX_WIDTH-1:0]  last_index_i,  // of a block
  input  logic [7:0]              suffix_i,

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,

  input  logic                    room_i,        // the storage may be written
  output logic                    write_o,
  output logic [INDEX_WIDTH-1:0]  write_index_o,
  output logic [DATA_WIDTH-1:0]   write_data_o,

  output logic                    job_valid_o,
  input  logic                    job_ready_i,
  output logic                    job_first_o,
  output logic                    job_state_o,   // a saved state; high during its writes too
  output logic                    job_block_o,   // a block to absorb
  output logic                    job_last_o,    // when saving, the last job holds neither
  output logic                    job_save_o,
  output logic                    job_error_o
);

  typedef enum logic [1:0] {
    Configure,
    Receive,
    Spill,  // writing a beat that holds only padding
    Finish  // offering the last job
  } phase_e;

  phase_e phase_q;
  logic [INDEX_WIDTH-1:0] index_q;
  logic [7:0] spill_d, spill_q;
  logic full_q, first_q, restoring_q, save_q, error_q;

  logic writable, spilling, input_idle, beat, malformed;
  assign writable = room_i && !full_q;
  assign spilling = phase_q == Spill;

  gemel_stream_input #(
    .DATA_WIDTH(DATA_WIDTH)
  ) u_input (
    .clk_i,
    .rst_ni,
    .abort_i,
    .idle_o     (input_idle),
    .s_axis_tvalid,
    .s_axis_tready,
    .s_axis_tkeep,
    .s_axis_tlast,
    .s_axis_tuser,
    .ready_i    (writable && phase_q == Receive),
    .taken_o    (beat),
    .malformed_o(malformed)
  );

  // A spill is padded like an empty beat whose suffix is the spilled byte.
  logic [DATA_WIDTH/8-1:0] keep;
  logic [2:0] unused_bits;
  logic spills;

  assign keep        = spilling ? '0 : s_axis_tkeep;
  assign unused_bits = spilling ? '0 : s_axis_tuser;

  gemel_hash_pad #(
    .DATA_WIDTH(DATA_WIDTH),
    .KECCAK    (KECCAK)
  ) u_pad (
    .data_i       (s_axis_tdata),
    .keep_i       (keep),
    .unused_bits_i(unused_bits),
    .suffix_i     (spilling ? spill_q : suffix_i),
    .data_o       (write_data_o),
    .spills_o     (spills),
    .spill_o      (spill_d)
  );

  logic ends_message, ends_job, misaligned;

  assign write_o = beat || (writable && spilling);
  assign ends_message = spilling || (s_axis_tlast && !spills);
  assign ends_job = ends_message ||
      index_q == (restoring_q ? INDEX_WIDTH'(STATE_BITS / DATA_WIDTH - 1) : last_index_i);

  // The padding must start after a restored state, and at the very start of a block when saving.
  assign misaligned = ((restoring_q || save_q) && unused_bits != '0) ||
                      (ends_message && (restoring_q || (save_q && (index_q != '0 || keep[0]))));

  always_ff @(posedge clk_i) begin
    if (!rst_ni || abort_i) begin
      phase_q     <= Configure;
      index_q     <= '0;
      spill_q     <= '0;
      full_q      <= 1'b0;
      first_q     <= 1'b0;
      restoring_q <= 1'b0;
      save_q      <= 1'b0;
      error_q     <= 1'b0;
    end else begin
      if (cfg_valid_i && cfg_ready_o) begin
        phase_q     <= Receive;
        first_q     <= 1'b1;
        restoring_q <= cfg_restore_i;
        save_q      <= cfg_save_i;
        error_q     <= cfg_illegal_i;
      end
      if (write_o) begin
        if (ends_message) phase_q <= Finish;
        else if (s_axis_tlast) phase_q <= Spill;
        index_q <= index_q + 1'b1;
        spill_q <= spill_d;
        full_q  <= ends_job;
        error_q <= error_q || misaligned || (malformed && !spilling);
      end
      if (job_valid_o && job_ready_i) begin
        if (job_last_o) phase_q <= Configure;
        index_q     <= '0;
        full_q      <= 1'b0;
        first_q     <= 1'b0;
        restoring_q <= 1'b0;
      end
    end
  end

  assign cfg_ready_o   = phase_q == Configure;
  assign idle_o        = cfg_ready_o && input_idle;
  assign write_index_o = index_q;
  assign job_valid_o   = full_q;
  assign job_first_o   = first_q;
  assign job_state_o   = restoring_q;
  assign job_block_o   = !restoring_q && !(save_q && job_last_o);
  assign job_last_o    = phase_q == Finish;
  assign job_save_o    = save_q;
  assign job_error_o   = error_q;

endmodule
