// The input half of a KMAC core: lays the encoder's bytes, the packet and the trailer into blocks.
//
// As with gemel_hash_loader, the core owns the storage, which must be zero at the start of each
// block, and a faulty message runs to its end like any other.
module gemel_kmac_loader #(
  parameter int DATA_WIDTH = 64
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    abort_i,
  output logic                    idle_o,

  input  logic                    cfg_valid_i,
  output logic                    cfg_ready_o,     // rises once the message's last block is taken
  input  logic                    cfg_illegal_i,
  input  logic [47:0]             cfg_trailer_i,   // follows the message, up to its highest 1
  input  logic [7:0]              rate_i,          // in bytes; held while cfg_ready_o is low

  // The packet waits for as long as these are on offer.
  input  logic                    header_valid_i,
  output logic                    header_ready_o,
  input  logic [7:0]              header_byte_i,
  input  logic                    header_last_i,   // ends its block

  input  logic                    s_axis_tvalid,
  output logic                    s_axis_tready,
  input  logic [DATA_WIDTH-1:0]   s_axis_tdata,
  input  logic [DATA_WIDTH/8-1:0] s_axis_tkeep,
  input  logic                    s_axis_tlast,
  input  logic [2:0]              s_axis_tuser,

  output logic [DATA_WIDTH/8-1:0] write_lanes_o,
  output logic [7:0]              write_place_o,   // of the first byte, in the block
  output logic [DATA_WIDTH-1:0]   write_data_o,

  output logic                    block_valid_o,
  input  logic                    block_ready_i,
  output logic                    block_last_o,
  output logic                    block_error_o
);

  localparam int Bytes = DATA_WIDTH / 8;

  typedef enum logic [1:0] {
    Configure,
    Receive,
    Spill,  // writing beats that hold only the trailer
    Finish  // offering the last block
  } phase_e;

  phase_e phase_q;
  logic [7:0] place_q;
  logic [47:0] trailer_d, trailer_q;
  logic full_q, error_q;

  logic input_idle, beat, malformed;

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
    .ready_i    (phase_q == Receive && !header_valid_i && !full_q),
    .taken_o    (beat),
    .malformed_o(malformed)
  );

  // ---- The trailer starts after the beat's last bit, and what does not fit is the next trailer.
  // It moves by the unused bits while tkeep is decoded, and only then by whole bytes.

  logic spilling, is_empty, fits, ends_message;
  logic [Bytes-1:0] is_last_byte;
  logic [55:0] from_last_byte;
  logic [DATA_WIDTH+47:0] placed;
  logic [DATA_WIDTH-1:0] message_mask, padded;

  assign spilling       = phase_q == Spill;
  assign is_empty       = spilling || s_axis_tkeep == '0;
  assign from_last_byte = {trailer_q, 8'h00} >> s_axis_tuser;

  // Bit n says that n bits hold the whole trailer and the padding's closing bit.
  logic [DATA_WIDTH-1:0] fits_in_q;

  always_ff @(posedge clk_i) begin
    if (cfg_valid_i && cfg_ready_o) begin
      for (int n = 0; n < DATA_WIDTH; n++) fits_in_q[n] <= 64'({cfg_trailer_i, 1'b0}) >> n == '0;
    end
  end

  for (genvar b = 0; b < Bytes; b++) begin : g_byte
    assign is_last_byte[b]      = !spilling && s_axis_tkeep >> b == Bytes'(1);
    assign message_mask[8*b+:8] = spilling || s_axis_tkeep >> b == '0 ? 8'h00 :
                                  is_last_byte[b] ? 8'hff >> s_axis_tuser : 8'hff;
  end

  always_comb begin
    placed = is_empty ? (DATA_WIDTH + 48)'(trailer_q) : '0;
    fits   = is_empty && 64'(trailer_q) >> (DATA_WIDTH - 1) == '0;
    for (int b = 0; b < Bytes; b++) begin
      placed |= is_last_byte[b] ? (DATA_WIDTH + 48)'(from_last_byte) << 8 * b : '0;
      fits |= is_last_byte[b] && 1'(fits_in_q >> 8 * (Bytes - 1 - b) >> s_axis_tuser);
    end
  end

  assign trailer_d    = placed[DATA_WIDTH+:48];
  assign padded       = (s_axis_tdata & message_mask) | placed[DATA_WIDTH-1:0];
  assign ends_message = (spilling || s_axis_tlast) && fits;

  // ---- Writing

  logic write_byte, write_beat;
  logic [7:0] place_d;

  assign header_ready_o = !full_q;
  assign write_byte     = header_valid_i && header_ready_o;
  assign write_beat     = beat || (spilling && !full_q);
  assign place_d        = place_q + (header_valid_i ? 8'd1 : 8'(Bytes));
  assign write_place_o  = place_q;
  assign write_data_o   = header_valid_i ? {Bytes{header_byte_i}} : padded;

  for (genvar b = 0; b < Bytes; b++) begin : g_lane
    assign write_lanes_o[b] = write_beat || (write_byte && (place_q & 8'(Bytes - 1)) == 8'(b));
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || abort_i) begin
      phase_q   <= Configure;
      place_q   <= '0;
      trailer_q <= '0;
      full_q    <= 1'b0;
      error_q   <= 1'b0;
    end else begin
      if (cfg_valid_i && cfg_ready_o) begin
        phase_q   <= Receive;
        trailer_q <= cfg_trailer_i;
        error_q   <= cfg_illegal_i;
      end
      if (write_byte) begin
        place_q <= place_d;
        full_q  <= header_last_i || place_d == rate_i;
      end
      if (write_beat) begin
        if (ends_message) phase_q <= Finish;
        else if (s_axis_tlast && beat) phase_q <= Spill;
        if (spilling || s_axis_tlast) trailer_q <= trailer_d;
        place_q <= place_d;
        full_q  <= ends_message || place_d == rate_i;
        error_q <= error_q || (beat && malformed);
      end
      if (block_valid_o && block_ready_i) begin
        if (block_last_o) phase_q <= Configure;
        place_q <= '0;
        full_q  <= 1'b0;
      end
    end
  end

  assign cfg_ready_o   = phase_q == Configure;
  assign idle_o        = cfg_ready_o && input_idle;
  assign block_valid_o = full_q;
  assign block_last_o  = phase_q == Finish;
  assign block_error_o = error_q;

endmodule
