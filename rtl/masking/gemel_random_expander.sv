// Stretches a seed into a word of random bits every cycle, for a masked core's random port.
//
// Each 64 bits of the word are the key stream of one Trivium (ISO/IEC 29192-3), with the seed as
// its key and its own number as its IV. Bit i of the seed is Trivium's K(i+1).
module gemel_random_expander #(
  parameter int WIDTH = 10  // from 1 to 4096
) (
  input  logic             aclk,
  input  logic             aresetn,         // zeroes the state, which then needs a seed

  // A seed is taken on every edge where seed_valid_i is high, and replaces the one before.
  input  logic             seed_valid_i,
  input  logic [79:0]      seed_i,

  output logic             random_valid_o,  // rises once Trivium's first 1152 steps are discarded
  input  logic             random_ready_i,
  output logic [WIDTH-1:0] random_o         // straight from flip-flops, and zero unless valid
);

  if (WIDTH < 1 || WIDTH > 4096) begin : g_bad_width
    $fatal(1, "WIDTH must be from 1 to 4096");
  end

  // Up to 64 steps read only bits that are already in the state, so they take no longer than one.
  localparam int Steps = WIDTH < 64 ? WIDTH : 64;
  localparam int Generators = (WIDTH + 63) / 64;
  localparam int WarmUpCycles = (1152 + Steps - 1) / Steps;

  logic seeded_q, warm, advance;
  logic [$clog2(WarmUpCycles+1)-1:0] cycles_q;
  logic [Generators*Steps-1:0] stream;

  assign warm    = cycles_q == $bits(cycles_q)'(WarmUpCycles);
  assign advance = seeded_q && (!random_valid_o || random_ready_i);

  always_ff @(posedge aclk) begin
    if (!aresetn || seed_valid_i) begin
      seeded_q       <= aresetn;
      cycles_q       <= '0;
      random_valid_o <= 1'b0;
      random_o       <= '0;
    end else if (advance && !warm) begin
      cycles_q <= cycles_q + 1'b1;
    end else if (advance) begin
      random_valid_o <= 1'b1;
      random_o       <= stream[WIDTH-1:0];
    end
  end

  logic unused_stream;
  assign unused_stream = ^stream;

  for (genvar g = 0; g < Generators; g++) begin : g_trivium
    logic [288:1] s_q;
    logic [Steps:1] into_first, into_second, into_third;

    // Step i sees each bit i places earlier than the first step does.
    for (genvar i = 0; i < Steps; i++) begin : g_step
      logic t1, t2, t3;
      assign t1 = s_q[66-i] ^ s_q[93-i];
      assign t2 = s_q[162-i] ^ s_q[177-i];
      assign t3 = s_q[243-i] ^ s_q[288-i];
      assign stream[g*Steps+i]    = t1 ^ t2 ^ t3;
      assign into_second[Steps-i] = t1 ^ (s_q[91-i] & s_q[92-i]) ^ s_q[171-i];
      assign into_third[Steps-i]  = t2 ^ (s_q[175-i] & s_q[176-i]) ^ s_q[264-i];
      assign into_first[Steps-i]  = t3 ^ (s_q[286-i] & s_q[287-i]) ^ s_q[69-i];
    end

    always_ff @(posedge aclk) begin
      if (!aresetn) s_q <= '0;
      else if (seed_valid_i) s_q <= {3'b111, 108'd0, 84'(g), 13'd0, seed_i};
      else if (advance) begin
        s_q <= {s_q[288-Steps:178], into_third,
                s_q[177-Steps:94], into_second,
                s_q[93-Steps:1], into_first};
      end
    end
  end

endmodule
