// A register for (a & b) ^ c in two shares, by domain-oriented masking. This is the only place
// where a gate sees both domains. Each product across them takes a random bit, and then a
// flip-flop, which keeps glitches from carrying it any further.
module gemel_masked_and #(
  parameter int WIDTH = 1
) (
  input  logic                  clk_i,
  input  logic                  clear_i,
  input  logic                  load_i,    // only on an edge where random_i is fresh
  input  logic [WIDTH-1:0]      random_i,  // bits that nothing else takes on that edge
  input  logic [1:0][WIDTH-1:0] a_i,       // a_i and b_i come from gemel_masked_refresh
  input  logic [1:0][WIDTH-1:0] b_i,
  input  logic [1:0][WIDTH-1:0] c_i,
  input  logic                  add_i,     // unless it loads, it XORs addend_i into its value
  input  logic [1:0][WIDTH-1:0] addend_i,
  output logic [1:0][WIDTH-1:0] value_o
);

  for (genvar s = 0; s < 2; s++) begin : g_share
    // Vivado's attribute and Quartus's: neither may merge these registers or move them.
    (* dont_touch = "true", preserve *) logic [WIDTH-1:0] inner_q;
    (* dont_touch = "true", preserve *) logic [WIDTH-1:0] crossed_q;

    always_ff @(posedge clk_i) begin
      if (clear_i) inner_q <= '0;
      else if (load_i) inner_q <= (a_i[s] & b_i[s]) ^ c_i[s];
      else if (add_i) inner_q <= inner_q ^ addend_i[s];
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) crossed_q <= '0;
      else if (load_i) crossed_q <= (a_i[s] & b_i[1-s]) ^ random_i;
    end

    assign value_o[s] = inner_q ^ crossed_q;
  end

endmodule
