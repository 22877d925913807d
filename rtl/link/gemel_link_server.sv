// Serves the link's requests on the cores, and gives each exactly one reply.
//
//   request  sequence, command, [CONFIG, OUTPUT_BITS, [key, IV]], data
//   reply    sequence, output, status
//
// Anything but a good part of an unfinished message leaves the cores reset and the key wiped.
module gemel_link_server #(
  parameter int LSH256        = 1,
  parameter int LSH512        = 0,
  parameter int SHA3          = 0,
  parameter int HIGHT         = 0,
  parameter int LSH_MIX_UNITS = 1,
  parameter int SHA3_MODES    = 'h7f,
  parameter int TINY          = 0,  // bit c: core c is the tiny one
  parameter int FRAME_BYTES   = 1024
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       healthy_i,  // the self-test's verdict, for the identity

  input  logic       request_valid_i,
  output logic       request_ready_o,
  input  logic [7:0] request_data_i,
  input  logic       request_last_i,
  input  logic       request_damaged_i,

  output logic       reply_valid_o,
  input  logic       reply_ready_i,
  output logic [7:0] reply_data_o,
  output logic       reply_last_o
);

  typedef enum logic [2:0] {
    Sequence,
    Command,
    Header,
    Start,
    Transfer,
    Skip,  // the rest of the request
    Identity,
    Status
  } phase_e;

  localparam logic [7:0] DataFlags = gemel_link_pkg::First | gemel_link_pkg::Last | 8'h07;

  phase_e phase_q;
  logic [7:0] sequence_q, command_q;
  logic [2:0] status_q;
  logic [4:0] index_q;
  logic [31:0] settings_q;  // CONFIG, then OUTPUT_BITS
  logic [191:0] secrets_q;  // the key, then the IV
  logic in_order_q, exhausted_q, closed_q, flush_q;

  logic supported, cores_idle, in_valid, in_ready, in_last;
  logic out_valid, out_keep, out_error, unused_out_last;
  logic [7:0] out_data;
  logic [31:0] capabilities;

  // ---- Which streams are joined in each phase

  logic taken, replied, is_last, is_hight, transferring;
  logic [63:0] identity;

  assign taken        = request_valid_i && request_ready_o;
  assign replied      = reply_valid_o && reply_ready_i;
  assign is_last      = (command_q & gemel_link_pkg::Last) != '0;
  assign is_hight     = settings_q[gemel_accel_pkg::ConfigCoreShift+:4] == 4'(gemel_accel_pkg::CoreHight);
  assign transferring = phase_q == Transfer;
  assign identity     = {capabilities, 16'(FRAME_BYTES), 7'd0, healthy_i, gemel_link_pkg::Version};

  // A last request with no data ends the message with an empty beat.
  assign in_valid = transferring && (exhausted_q ? is_last && !closed_q : request_valid_i);
  assign in_last  = is_last && (exhausted_q || request_last_i);

  always_comb begin
    request_ready_o = 1'b0;
    reply_valid_o   = 1'b0;
    reply_data_o    = out_data;
    case (phase_q)
      Sequence: begin
        request_ready_o = reply_ready_i;
        reply_valid_o   = request_valid_i;
        reply_data_o    = request_data_i;
      end
      Command, Header, Skip: request_ready_o = !exhausted_q;
      Transfer: begin
        request_ready_o = !exhausted_q && in_ready;
        reply_valid_o   = out_valid && out_keep;
      end
      Identity: begin
        reply_valid_o = 1'b1;
        reply_data_o  = 8'(identity >> 8 * 3'(index_q));
      end
      Status: begin
        reply_valid_o = 1'b1;
        reply_data_o  = 8'(status_q);
      end
      default: ;
    endcase
  end

  assign reply_last_o = phase_q == Status;

  // ---- Phases

  always_ff @(posedge clk_i) begin
    flush_q <= !rst_ni;
    if (taken) exhausted_q <= request_last_i;

    case (phase_q)
      Sequence:
      if (taken) begin
        sequence_q <= request_data_i;
        in_order_q <= request_data_i == sequence_q + 8'd1;
        index_q    <= '0;
        closed_q   <= 1'b0;
        status_q   <= request_damaged_i ? gemel_link_pkg::Damaged : gemel_link_pkg::Ok;
        phase_q    <= phase_e'(request_damaged_i ? Skip : Command);
      end
      Command:
      if (taken) begin
        command_q <= request_data_i;
        phase_q   <= Skip;
        if ((request_data_i & ~DataFlags) != gemel_link_pkg::Data) begin
          if (request_data_i != gemel_link_pkg::Identify) status_q <= gemel_link_pkg::Malformed;
        end else if ((request_data_i & gemel_link_pkg::First) != '0) begin
          flush_q <= 1'b1;
          phase_q <= Header;
        end else if (in_order_q && !cores_idle) begin
          phase_q <= Transfer;
        end else begin
          status_q <= gemel_link_pkg::OutOfOrder;
        end
      end
      Header:
      if (exhausted_q) begin
        status_q <= gemel_link_pkg::Malformed;
        phase_q  <= Skip;
      end else if (taken) begin
        index_q <= index_q + 1'b1;
        if (index_q == (is_hight && HIGHT != 0 ? 5'd27 : 5'd3)) phase_q <= Start;
      end
      Start: begin
        if (!supported) status_q <= gemel_link_pkg::NoSuchCore;
        phase_q <= phase_e'(supported ? Transfer : Skip);
      end
      Transfer: begin
        if (in_valid && in_ready && in_last) closed_q <= 1'b1;
        if (out_valid && out_error) status_q <= gemel_link_pkg::Refused;
        if (is_last ? closed_q && cores_idle : exhausted_q) phase_q <= Status;
      end
      Skip:
      if (exhausted_q) phase_q <= phase_e'(status_q == gemel_link_pkg::Ok ? Identity : Status);
      Identity:
      if (replied) begin
        index_q <= index_q + 1'b1;
        if (index_q[2:0] == 3'd7) phase_q <= Status;
      end
      default:
      if (replied) begin
        flush_q <= status_q != gemel_link_pkg::Ok || command_q == gemel_link_pkg::Identify || is_last;
        phase_q <= Sequence;
      end
    endcase

    if (!rst_ni) begin
      phase_q    <= Sequence;
      sequence_q <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    if (phase_q == Header && taken) begin
      if (index_q < 5'd4) settings_q[8*index_q[1:0]+:8] <= request_data_i;
      secrets_q <= {request_data_i, secrets_q[191:8]};
    end
    if (phase_q == Status || !rst_ni) secrets_q <= '0;
    if (!rst_ni) settings_q <= '0;
  end

  logic core_supported;
  assign supported = core_supported && settings_q[15:11] == '0;

  gemel_cores #(
    .DATA_WIDTH       (8),
    .LSH256           (LSH256),
    .LSH512           (LSH512),
    .SHA3             (SHA3),
    .HIGHT            (HIGHT),
    .LSH_MIX_UNITS    (LSH_MIX_UNITS),
    .LSH_DOUBLE_BUFFER(0),
    .SHA3_MODES       (SHA3_MODES),
    .TINY             (TINY)
  ) u_cores (
    .aclk          (clk_i),
    .aresetn       (!flush_q),
    .abort_i       (1'b0),
    .idle_o        (cores_idle),
    .capabilities_o(capabilities),
    .start_i       (phase_q == Start && supported),
    .config_i      (settings_q[10:0]),
    .supported_o   (core_supported),
    .output_bits_i (32'(settings_q[31:16])),
    .key_i         (secrets_q[127:0]),
    .iv_i          (secrets_q[191:128]),
    .s_axis_tvalid (in_valid),
    .s_axis_tready (in_ready),
    .s_axis_tdata  (request_data_i),
    .s_axis_tkeep  (!exhausted_q),
    .s_axis_tlast  (in_last),
    .s_axis_tuser  (exhausted_q || request_last_i ? command_q[2:0] : 3'd0),
    .m_axis_tvalid (out_valid),
    .m_axis_tready (transferring && (reply_ready_i || !out_keep)),
    .m_axis_tdata  (out_data),
    .m_axis_tkeep  (out_keep),
    .m_axis_tlast  (unused_out_last),
    .m_axis_tuser  (out_error)
  );

endmodule
