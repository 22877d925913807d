// What the proofs of gemel_accel and gemel_subsystem both name.

// Nothing drives the inputs, so they are free in every cycle.
logic aresetn, irq_o;
logic s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready, s_axil_bvalid, s_axil_bready;
logic s_axil_arvalid, s_axil_arready, s_axil_rvalid, s_axil_rready;
logic [11:0] s_axil_awaddr, s_axil_araddr;
logic [31:0] s_axil_wdata, s_axil_rdata;
logic [3:0] s_axil_wstrb;
logic [1:0] s_axil_bresp, s_axil_rresp;
logic s_axis_tvalid, s_axis_tready, s_axis_tlast;
logic m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser;
logic [STREAM_WIDTH-1:0] s_axis_tdata, m_axis_tdata;
logic [Bytes-1:0] s_axis_tkeep, m_axis_tkeep;
logic [2:0] s_axis_tuser;

logic started = 1'b0, running_q = 1'b0;
always_ff @(posedge aclk) {started, running_q} <= {1'b1, aresetn};
always_comb if (!started) first_reset: assume (!aresetn);

logic writing, reading, succeeds, fails, is_mistake, pushes, pops, has_word;
logic starts, launches, busy_q, streaming_q, abort_q, flush_q, clear;
logic [11:0] offset;
logic [ConfigWidth-1:0] config_q;
logic [31:0] data, read_value, word, output_bits_q;
logic [3:0] strobe;
logic [5:0] last_bits_q;
logic [127:0] key_q;
logic [63:0] iv_q;

typedef struct packed {
  logic                    valid;
  logic [STREAM_WIDTH-1:0] data;
  logic [Bytes-1:0]        keep;
  logic                    last;
  logic [2:0]              user;
} beat_t;

beat_t in, out;
logic in_ready, out_ready;

assign clear = !aresetn || flush_q;
