// Gathers the expander's next seed from an entropy source. No bit serves in two seeds.
module gemel_seed_buffer (
  input  logic        aclk,
  input  logic        aresetn,

  input  logic        entropy_valid_i,
  output logic        entropy_ready_o,
  input  logic [15:0] entropy_i,

  output logic        seed_valid_o,
  input  logic        seed_ready_i,
  output logic [79:0] seed_o
);

  logic [2:0] words_q;

  assign seed_valid_o    = words_q == 3'd5;
  assign entropy_ready_o = !seed_valid_o;

  always_ff @(posedge aclk) begin
    if (!aresetn || (seed_valid_o && seed_ready_i)) begin
      {words_q, seed_o} <= '0;
    end else if (entropy_valid_i && entropy_ready_o) begin
      words_q <= words_q + 1'b1;
      seed_o  <= {entropy_i, seed_o[79:16]};
    end
  end

endmodule
