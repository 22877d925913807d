// The ports that every core has. Nothing drives the inputs, so they are free in every cycle.
logic aresetn, abort_i, idle_o, cfg_valid_i, cfg_ready_o;
logic s_axis_tvalid, s_axis_tready, s_axis_tlast;
logic m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tuser;
logic [DATA_WIDTH-1:0] s_axis_tdata, m_axis_tdata;
logic [DATA_WIDTH/8-1:0] s_axis_tkeep, m_axis_tkeep;
logic [2:0] s_axis_tuser;
logic started, clear;

// What an integrator's checker holds a core to, and what the accelerator's proof assumes of it.
gemel_core_checker #(.DATA_WIDTH(DATA_WIDTH), .SOURCE(gemel_checker_pkg::Ignore)) u_port_rules (.*);
