`include "checks.svh"

// gemel_subsystem in every cycle: each of its outputs, and each input of its cores and of its DMA's
// halves. Assumed are a first reset, AXI4-Lite's rules of the manager, and the stand-ins' own.
module gemel_subsystem_proof import job_pkg::*; #(
  parameter int LSH256, LSH512, SHA3, HIGHT, LSH_MIX_UNITS, LSH_DOUBLE_BUFFER, SHA3_MODES,
  parameter int HIGHT_MODES, HIGHT_PIPELINED, SAVE_STATE, KMAC, MASKED, HMAC,
  parameter int AXI_DATA_WIDTH, AXI_ADDR_WIDTH, BURST_BEATS, STREAM_WIDTH
) (
  input logic aclk
);

  localparam int Words = STREAM_WIDTH / 32, Bytes = STREAM_WIDTH / 8, ConfigWidth = 16;
  localparam logic [31:0] CAPABILITIES = {
    8'(HIGHT * HIGHT_MODES & (MASKED != 0 ? 'b101 : 'b111)), 8'(SHA3 * SHA3_MODES),
    2'd0, 1'(MASKED), 1'(HMAC), 1'b1, STREAM_WIDTH == 64, 1'b1, 1'(SAVE_STATE),
    3'd0, 1'(KMAC), 1'(HIGHT), 1'(SHA3), 1'(LSH512), 1'(LSH256)
  };

  `include "signals.svh"

  logic key_valid_i, entropy_valid_i, entropy_ready_o;
  logic [383:0] key_i, key_mask_i;
  logic [4:0] key_uses_i;
  logic [15:0] entropy_i;
  logic m_axi_awvalid, m_axi_awready, m_axi_awid, m_axi_wvalid, m_axi_wready, m_axi_wlast;
  logic m_axi_bvalid, m_axi_bready, m_axi_bid, m_axi_arvalid, m_axi_arready, m_axi_arid;
  logic m_axi_rvalid, m_axi_rready, m_axi_rid, m_axi_rlast;
  logic [AXI_ADDR_WIDTH-1:0] m_axi_awaddr, m_axi_araddr;
  logic [AXI_DATA_WIDTH-1:0] m_axi_wdata, m_axi_rdata;
  logic [AXI_DATA_WIDTH/8-1:0] m_axi_wstrb;
  logic [7:0] m_axi_awlen, m_axi_arlen;
  logic [3:0] m_axi_awcache, m_axi_arcache;
  logic [2:0] s_axil_awprot, s_axil_arprot, m_axi_awprot, m_axi_arprot, m_axi_awsize, m_axi_arsize;
  logic [1:0] m_axi_awburst, m_axi_arburst, m_axi_bresp, m_axi_rresp;

  gemel_subsystem #(
    LSH256, LSH512, SHA3, HIGHT, LSH_MIX_UNITS, LSH_DOUBLE_BUFFER, SHA3_MODES, HIGHT_MODES,
    HIGHT_PIPELINED, SAVE_STATE, KMAC, MASKED, HMAC, AXI_DATA_WIDTH, AXI_ADDR_WIDTH, BURST_BEATS,
    STREAM_WIDTH
  ) dut (.*);

  `define READER dut.u_reader
  `define WRITER dut.u_writer

  // ---- The bus. Under a claim, an access that is not secure fails and has no effect.

  logic is_insecure, claimed_q, is_shared, is_own, map_succeeds, map_mistake, own_succeeds;
  logic [31:0] map_value, own_value;

  assign is_shared  = !(claimed_q && is_insecure) && offset < gemel_checker_pkg::Claim;
  assign is_own     = !(claimed_q && is_insecure) && offset >= gemel_checker_pkg::Claim;
  assign succeeds   = map_succeeds || own_succeeds;
  assign is_mistake = is_shared ? map_mistake : !own_succeeds;
  assign read_value = is_shared ? map_value : own_value;

  bus_monitor #(13) u_bus (
    .s_axil_awaddr({s_axil_awprot[1], s_axil_awaddr}),
    .s_axil_araddr({s_axil_arprot[1], s_axil_araddr}),
    .offset       ({is_insecure, offset}),
    .*
  );

  // ---- The registers and the keys

  logic runs_q, stops, matched_q, is_right, is_starved, refreshes, locked_q;
  logic sets, key_is_set, gives_source, gives_target, loses_piece;
  logic [2:1][383:0] values, masks_q;
  logic [2:1][4:0] uses_q;
  logic [511:0] tag_q;
  logic [255:0] custom_q;
  logic [5:0] custom_bytes_q;
  logic [63:0] source_q, target_q;
  logic [804:0] random;
  job_t next_job, job_q;

  assign next_job = {config_q, output_bits_q};
  assign stops    = !aresetn || abort_q || flush_q;

  register_monitor #(CAPABILITIES, ConfigWidth, 9) u_map (
    .writing    (writing && is_shared),
    .reading    (reading && is_shared),
    .succeeds   (map_succeeds),
    .is_mistake (map_mistake),
    .read_value (map_value),
    .can_run    (exists(next_job, CAPABILITIES) && is_permitted(next_job, uses_q, claimed_q)),
    .breaks     (loses_piece || `READER.fail_o || `WRITER.fail_o),
    .more_status({is_starved, `WRITER.piece_ready_o, `READER.piece_ready_o,
                  matched_q && !busy_q && !abort_q && !flush_q, 5'd0}),
    .core_idle  (!runs_q && `READER.idle_o && `WRITER.idle_o),
    .core_ready (in_ready),
    .core_fails (out.valid && out.user[0]),
    .moves      ({m_axis_tvalid && m_axis_tready, s_axis_tvalid && s_axis_tready}),
    .*
  );

  own_monitor #(AXI_ADDR_WIDTH) u_own (
    .writing     (writing && is_own),
    .reading     (reading && is_own),
    .is_secure   (!is_insecure),
    .succeeds    (own_succeeds),
    .read_value  (own_value),
    .source_ready(`READER.piece_ready_o),
    .target_ready(`WRITER.piece_ready_o),
    .*
  );

  key_monitor #(MASKED) u_keys (.*);

  always_ff @(posedge aclk) matched_q <= !starts && !stops && (matched_q || is_right);

  // ---- The DMA

  logic is_secure_job_q;

  always_ff @(posedge aclk) is_secure_job_q <= aresetn && (launches ? claimed_q : is_secure_job_q);

  assign {s_axis_tvalid, s_axis_tready, s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tuser} =
      {`READER.m_axis_tvalid, `READER.m_axis_tready, `READER.m_axis_tdata, `READER.m_axis_tkeep,
       `READER.m_axis_tlast, 3'd0};
  assign {m_axis_tvalid, m_axis_tready, m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tuser} =
      {`WRITER.s_axis_tvalid, `WRITER.s_axis_tready, `WRITER.s_axis_tdata, `WRITER.s_axis_tkeep,
       `WRITER.s_axis_tlast, streaming_q && out.user[0]};

  `include "words.svh"

  `define HALF(half, gives, address) \
    `CHECK(is_built_so, {half.ADDR_WIDTH, half.BUS_WIDTH, half.STREAM_WIDTH, half.BURST_BEATS} == \
                        {AXI_ADDR_WIDTH, AXI_DATA_WIDTH, STREAM_WIDTH, BURST_BEATS}) \
    `CHECK(is_run, !aresetn || {half.start_i, half.stop_i} == {launches && next_job.stream, stops}) \
    `CHECK(is_given_pieces, half.aresetn == aresetn && (!aresetn || half.piece_valid_i == gives)) \
    `CHECK(gets_the_piece, !(aresetn && gives) || {64'(half.piece_address_i), half.piece_length_i} == {address, data}) \
    `CHECK(works_only_in_its_job, half.idle_o || (busy_q && streaming_q))

  if (1) begin : g_reader
    `HALF(`READER, gives_source, source_q)
    `CHECK(knows_the_last, !(aresetn && gives_source) || `READER.piece_last_i == (offset == gemel_checker_pkg::SourceLast))
    `CHECK(has_the_bus, {m_axi_arvalid, m_axi_arready, m_axi_araddr, m_axi_arlen, m_axi_rvalid, m_axi_rdata, m_axi_rresp} ==
           {`READER.m_axi_arvalid, `READER.m_axi_arready, `READER.m_axi_araddr, `READER.m_axi_arlen,
            `READER.m_axi_rvalid, `READER.m_axi_rdata, `READER.m_axi_rresp})
  end

  if (1) begin : g_writer
    `HALF(`WRITER, gives_target, target_q)
    `CHECK(keeps_a_run, (m_axis_tkeep & (m_axis_tkeep + 1'b1)) == '0)
    `CHECK(has_the_bus, {m_axi_awvalid, m_axi_awready, m_axi_awaddr, m_axi_awlen, m_axi_wvalid, m_axi_wready,
                         m_axi_wdata, m_axi_wstrb, m_axi_wlast, m_axi_bvalid, m_axi_bresp} ==
           {`WRITER.m_axi_awvalid, `WRITER.m_axi_awready, `WRITER.m_axi_awaddr, `WRITER.m_axi_awlen,
            `WRITER.m_axi_wvalid, `WRITER.m_axi_wready, `WRITER.m_axi_wdata, `WRITER.m_axi_wstrb,
            `WRITER.m_axi_wlast, `WRITER.m_axi_bvalid, `WRITER.m_axi_bresp})
  end

  `CHECK(bursts_are_plain, {m_axi_arid, m_axi_arsize, m_axi_arburst, m_axi_arcache, m_axi_arprot, m_axi_rready,
                            m_axi_awid, m_axi_awsize, m_axi_awburst, m_axi_awcache, m_axi_awprot, m_axi_bready} ==
         {2{1'b0, 3'($clog2(AXI_DATA_WIDTH / 8)), 2'b01, 4'b0010, 1'b0, !is_secure_job_q, 1'b0, 1'b1}})

  // ---- The job and its core

  logic core_starts, may_start, is_live, takes_output;
  logic [4:0] idle, ready, is_started, wants_random;
  logic [255:0] job_key_q, job_mask;
  logic [63:0] job_iv_q;
  beat_t [4:0] outputs;
  beat_t core_in;

  assign core_starts = is_started != '0;
  assign job_mask    = key_of(job_q, masks_q, '0);

  job_monitor #(STREAM_WIDTH, beat_t) u_job (
    .next_key     (key_of(next_job, values, key_q)),
    .next_iv      (iv_q),
    .core_is_ready(is_live && ready[job_q.core[2:0]]),
    .core_out     (is_live ? outputs[job_q.core[2:0]] : '0),
    .*
  );

  `include "entropy.svh"
  `include "cores.svh"
  `include "invariants.svh"
  `include "subsystem_invariants.svh"

`ifdef ONE_JOB
  `include "one_job.svh"
`endif

  `REACH(gives_a_whole_beat, pops && succeeds && ends_beat && &out.keep)
  `REACH(streams_flow, s_axis_tvalid && s_axis_tready && m_axis_tvalid && m_axis_tready && job_q.key == 1)

endmodule
