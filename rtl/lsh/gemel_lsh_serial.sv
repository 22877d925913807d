// LSH-256 with all of its words in one block RAM: bytes in, and then the digest's bytes out.
//
// A step is eight Mix, and a Mix is eight slots, each of which reads a word. That word arrives in
// the next slot, so the work on a pair l runs on into the slots of the pair after it:
//
//   slot  reads             with the word w that has arrived         writes
//   0     M[j-2][tau(l)]    m += rotl(w, 8); y = rotl(x + y, beta)
//   1     M[j-1][l]         m = w                                    m, the last pair's next SC
//   2     T[l]              m += w                                   the last pair's x + y
//   3     M[j-2][tau(l+8)]  x = w ^ m                                m, as M[j][l]
//   4     M[j-1][l+8]       m = w                                    the last pair's rotl(y, gamma)
//   5     T[l+8]            m += w
//   6     SC[l]             y = w ^ m                                m, as M[j][l+8]
//   7     SC[l]             m = w; x = rotl(x + y, alpha) ^ w
//
// Step 26 is the final MsgAdd, and the digest is read as a step with no message.
module gemel_lsh_serial (
  input  logic       clk_i,
  input  logic       clear_i,   // synchronous: starts a wipe, after which a new hash begins
  input  logic       short_i,   // 1 for LSH-256-224; must hold from the first byte to a clear

  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] byte_i,
  input  logic       finish_i,  // counts with ready_o, in place of a byte after a whole block

  output logic       valid_o,
  input  logic       ready_i,
  output logic [7:0] byte_o,

  output logic       last_o     // with ready_o or valid_o: the last byte of a block or the digest
);

  localparam int Steps = gemel_lsh_pkg::num_steps(32);

  function automatic logic [31:0] rotl(logic [31:0] value, int amount);
    return (value << amount) | (value >> (32 - amount));
  endfunction

  // ---- Control

  typedef enum logic [2:0] {
    Wipe,
    Settle,  // while the wipe's last write lands
    Load,
    Compress,
    Give
  } phase_e;

  phase_e phase_q;
  logic [6:0] index_q;  // a byte; in Wipe, a word
  logic [4:0] step_q;
  logic [2:0] pair_q, slot_q;
  logic first_q;        // the chaining value is still the IV
  logic wiping, taken, compressing, is_final, advance;

  assign wiping      = phase_q == Wipe;
  assign compressing = phase_q == Compress;
  assign is_final    = step_q == 5'(Steps);
  assign ready_o     = phase_q == Load;
  assign valid_o     = phase_q == Give && slot_q == 3'd7;
  assign last_o      = ready_o ? &index_q : index_q[4:0] == (short_i ? 5'd27 : 5'd31);
  assign taken       = ready_o && valid_i;
  assign advance     = valid_o ? ready_i && &index_q[1:0] : compressing || phase_q == Give;

  always_ff @(posedge clk_i) begin
    if (wiping || taken || (valid_o && ready_i)) index_q <= index_q + 1'b1;
    if (advance) {step_q, pair_q, slot_q} <= {step_q, pair_q, slot_q} + 1'b1;

    if (wiping && &index_q) phase_q <= Settle;
    if (phase_q == Settle) phase_q <= Load;
    if (taken && last_o) phase_q <= Compress;
    if (ready_o && finish_i) phase_q <= Give;
    if (is_final && &{pair_q, slot_q}) {phase_q, step_q, first_q} <= {Load, 5'd0, 1'b0};
    if (clear_i) {phase_q, index_q, step_q, pair_q, slot_q, first_q} <= {Wipe, 18'd0, 1'b1};
  end

  // ---- The RAM holds M[j] in bank j mod 4, T in bank j mod 2, and the step's constants

  function automatic logic [6:0] message_at(logic [1:0] step, logic [3:0] l);
    return {1'b0, step, l};
  endfunction

  function automatic logic [6:0] state_at(logic odd, logic [3:0] l);
    return {2'b10, odd, l};
  endfunction

  function automatic logic [6:0] constant_at(logic [2:0] l);
    return {4'b1100, l};
  endfunction

  logic [3:0] tau[16], destination[16];  // where sigma puts each word
  logic [1:0] gamma_bytes[8];

  for (genvar l = 0; l < 16; l++) begin : g_word
    localparam int Sigma = gemel_lsh_pkg::sigma(l), Tau = gemel_lsh_pkg::tau(l);
    assign tau[l] = 4'(Tau);
    assign destination[Sigma] = 4'(l);
  end

  for (genvar l = 0; l < 8; l++) begin : g_pair
    localparam int Gamma = gemel_lsh_pkg::gamma(32, l);
    assign gamma_bytes[l] = 2'(Gamma / 8);
  end

  logic [3:0] l;
  logic [6:0] read_address;
  logic expands;  // M[0] and M[1] are the block itself

  assign l       = {slot_q >= 3'd3, pair_q};
  assign expands = step_q[4:1] != '0;

  always_comb begin
    case (slot_q)
      3'd0, 3'd3: read_address = message_at(2'(step_q) - 2'd2, tau[l]);
      3'd1, 3'd4: read_address = message_at(2'(step_q) - 2'(expands), l);
      3'd2, 3'd5: read_address = state_at(1'(step_q), l);
      default:    read_address = constant_at(pair_q);
    endcase
  end

  // Each write is decided in the slot before it. A block's words pass through y.
  logic owes_q, owed_odd_q;  // the last pair's results are yet to be written; its step was odd
  logic [2:0] owed_pair_q;
  logic write_q, writes_sum_q, writes_y_q;
  logic [6:0] write_address_q;
  logic [1:0] gamma_q;

  always_ff @(posedge clk_i) begin
    if (slot_q == 3'd7) begin
      {owes_q, owed_odd_q, owed_pair_q} <= {compressing && !is_final, step_q[0], pair_q};
    end

    {write_q, writes_sum_q, writes_y_q, gamma_q} <= '0;
    write_address_q <= index_q;
    if (wiping) write_q <= 1'b1;
    if (taken && &index_q[1:0]) begin
      {write_q, writes_y_q} <= '1;
      write_address_q <= message_at(2'(index_q[6]), index_q[5:2]);
    end
    if (compressing) begin
      case (slot_q)
        3'd0: {write_q, write_address_q} <= {owes_q, constant_at(owed_pair_q)};
        3'd1: begin
          {write_q, writes_sum_q} <= {owes_q, 1'b1};
          write_address_q <= state_at(!owed_odd_q, destination[{1'b0, owed_pair_q}]);
        end
        3'd3: begin
          {write_q, writes_y_q, gamma_q} <= {owes_q, 1'b1, gamma_bytes[owed_pair_q]};
          write_address_q <= state_at(!owed_odd_q, destination[{1'b1, owed_pair_q}]);
        end
        3'd2, 3'd5: begin
          write_q         <= 1'b1;
          write_address_q <= is_final ? state_at(1'b0, l) : message_at(step_q[1:0], l);
        end
        default: ;
      endcase
    end
    if (clear_i) {owes_q, owed_odd_q, owed_pair_q, write_q} <= '0;
  end

  logic [31:0] stored, new_word;

  gemel_ram #(
    .WIDTH        (32),
    .ADDRESS_WIDTH(7)
  ) u_ram (
    .clk_i,
    .write_i        (write_q),
    .write_address_i(write_address_q),
    .write_data_i   (new_word),
    .read_i         (!ready_o),
    .read_address_i (read_address),
    .read_data_o    (stored)
  );

  // ---- Step 0 takes its constants from a table, and a hash's first step takes T from one too

  localparam logic [255:0] FirstConstants = 256'(gemel_lsh_pkg::first_constants(32));
  localparam logic [511:0] Iv224 = 512'(gemel_lsh_pkg::initial_value(32, 224));
  localparam logic [511:0] Iv256 = 512'(gemel_lsh_pkg::initial_value(32, 256));

  logic [31:0] iv, tabled_q, word;
  logic reads_state, reads_constant, is_tabled_q;

  assign reads_state    = slot_q == 3'd2 || slot_q == 3'd5;
  assign reads_constant = slot_q >= 3'd6;
  assign iv             = short_i ? Iv224[32*l+:32] : Iv256[32*l+:32];

  always_ff @(posedge clk_i) begin
    is_tabled_q <= step_q == '0 && (reads_constant || (reads_state && first_q));
    tabled_q    <= !compressing ? '0 : reads_constant ? FirstConstants[32*pair_q+:32] : iv;
  end

  assign word = is_tabled_q ? tabled_q : stored;

  // ---- The datapath: m expands the message and the constants, and x and y are the pair

  localparam int AlphaEven = gemel_lsh_pkg::alpha(32, 1'b0);
  localparam int AlphaOdd = gemel_lsh_pkg::alpha(32, 1'b1);
  localparam int BetaEven = gemel_lsh_pkg::beta(32, 1'b0);
  localparam int BetaOdd = gemel_lsh_pkg::beta(32, 1'b1);

  logic [31:0] m_q, x_q, y_q, sum, added;
  logic accumulates, takes_pair;

  assign sum         = x_q + y_q;
  assign added       = word ^ m_q;
  assign accumulates = slot_q == 3'd0 || (expands && reads_state);
  assign takes_pair  = slot_q == 3'd3 || slot_q == 3'd6;

  always_ff @(posedge clk_i) begin
    if (!compressing) m_q <= '0;
    else m_q <= accumulates ? m_q + (slot_q == 3'd0 ? rotl(word, 8) : word) : word;

    if (wiping) x_q <= '0;
    else if (slot_q == 3'd3) x_q <= added;
    else if (slot_q == 3'd7 && compressing) begin
      x_q <= word ^ (step_q[0] ? rotl(sum, AlphaOdd) : rotl(sum, AlphaEven));
    end

    if (wiping) y_q <= '0;
    else if (taken) y_q <= {byte_i, y_q[31:8]};
    else if (slot_q == 3'd6) y_q <= added;
    else if (slot_q == 3'd0 && owes_q) y_q <= owed_odd_q ? rotl(sum, BetaOdd) : rotl(sum, BetaEven);
  end

  always_comb begin
    if (writes_y_q) new_word = 32'(({y_q, y_q} << 8 * gamma_q) >> 32);
    else if (writes_sum_q) new_word = sum;
    else new_word = is_final && takes_pair ? added : m_q;
  end

  assign byte_o = 8'((x_q ^ y_q) >> 8 * index_q[1:0]);

endmodule
