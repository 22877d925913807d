// The port's key and the loaded key, with their uses. Each is 32 bytes for MACs and then 16 for
// HIGHT, in SHARES shares that are never joined. Nothing here can be read but the uses.
module gemel_key_store #(
  parameter int SHARES = 1
) (
  input  logic                     aclk,
  input  logic                     aresetn,

  // Taken once after each reset, on the first edge where port_valid_i is high.
  input  logic                     port_valid_i,
  input  logic [SHARES-1:0][383:0] port_key_i,
  input  logic [4:0]               port_uses_i,

  // A whole word that is written between jobs. It has an effect only with accept_o.
  input  logic                     write_i,
  input  logic [11:0]              address_i,
  input  logic [31:0]              data_i,
  input  logic                     claimed_i,
  output logic                     accept_o,
  output logic [4:0]               port_uses_o,
  output logic [5:0]               loaded_uses_o,

  // Whether a key, by its number in CONFIG, has a use.
  input  logic [1:0]               asked_key_i,
  input  logic [3:0]               asked_use_i,
  output logic                     permits_o,

  // The part of a key that a job works with; zero for none.
  input  logic [1:0]               lent_key_i,
  input  logic                     lends_cipher_i,
  output logic [SHARES-1:0][255:0] key_o,

  input  logic                     refresh_i,
  input  logic [1:0][383:0]        random_i
);

  localparam int Words = gemel_subsystem_pkg::LoadedKeyWords;
  localparam int Secure = gemel_subsystem_pkg::PortUsesSecureShift;
  localparam int Lock = gemel_subsystem_pkg::LoadedUsesLockShift;

  // ---- The uses

  logic has_port_q, locked_q;
  logic [4:0] port_uses_q, loaded_uses_q, uses;
  logic [SHARES*Words-1:0] written_q, is_word;  // of the loaded key, since its uses were last set

  function automatic logic is_open(logic [4:0] old_uses, logic claimed);
    return claimed || !old_uses[Secure];
  endfunction

  // A key with no uses left is zeroed, and then has nothing for SECURE to guard.
  function automatic logic narrows(logic [4:0] old_uses, logic [4:0] new_uses);
    return (new_uses[3:0] & ~old_uses[3:0]) == '0 &&
           (new_uses[Secure] || !old_uses[Secure] || new_uses[3:0] == '0);
  endfunction

  logic takes_port, sets_port, sets_loaded, loads, empties;

  assign uses        = data_i[4:0];
  assign empties     = uses[3:0] == '0;
  assign takes_port  = port_valid_i && !has_port_q;
  assign sets_port   = write_i && 32'(address_i) == gemel_subsystem_pkg::PortUsesOffset &&
                       data_i >> Lock == '0 && is_open(port_uses_q | uses, claimed_i) &&
                       narrows(port_uses_q, uses);
  assign sets_loaded = write_i && 32'(address_i) == gemel_subsystem_pkg::LoadedUsesOffset &&
                       data_i >> Lock + 1 == '0 && is_open(loaded_uses_q | uses, claimed_i) &&
                       (&written_q || narrows(loaded_uses_q, uses));
  assign loads       = write_i && is_word != '0 && !locked_q && is_open(loaded_uses_q, claimed_i);
  assign accept_o    = sets_port || sets_loaded || loads;

  assign port_uses_o   = port_uses_q;
  assign loaded_uses_o = {locked_q, loaded_uses_q};

  always_ff @(posedge aclk) begin
    if (!aresetn) begin
      {has_port_q, port_uses_q, locked_q, loaded_uses_q, written_q} <= '0;
    end else begin
      if (takes_port) {has_port_q, port_uses_q} <= {1'b1, port_uses_i};
      // Software that gives the key up before it has come must not get it afterwards.
      if (sets_port) {has_port_q, port_uses_q} <= {1'b1, uses};
      if (loads) begin
        loaded_uses_q[3:0] <= '0;
        written_q          <= written_q | is_word;
      end
      if (sets_loaded) begin
        {locked_q, loaded_uses_q} <= {locked_q || data_i[Lock], uses};
        written_q                 <= '0;
      end
    end
  end

  logic [4:0] asked;

  assign asked = asked_key_i == 2'(gemel_subsystem_pkg::KeyPort) ? port_uses_q :
                 asked_key_i == 2'(gemel_subsystem_pkg::KeyLoaded) ? loaded_uses_q : '0;
  assign permits_o = (asked_use_i & ~asked[3:0]) == '0 && is_open(asked, claimed_i);

  // ---- The keys

  for (genvar s = 0; s < SHARES; s++) begin : g_share
    localparam int Offset =
        s == 0 ? gemel_subsystem_pkg::LoadedKeyOffset : gemel_subsystem_pkg::LoadedMaskOffset;

    logic [383:0] port_q, loaded_q, lent;

    always_ff @(posedge aclk) begin
      if (!aresetn || (sets_port && empties)) port_q <= '0;
      else if (takes_port) port_q <= port_key_i[s];
      else if (refresh_i) port_q <= port_q ^ random_i[0];
    end

    for (genvar w = 0; w < Words; w++) begin : g_word
      assign is_word[Words*s+w] = 32'(address_i) == Offset + 4 * w;

      // A key that is being loaded has no uses, and may have only one share of a word so far.
      always_ff @(posedge aclk) begin
        if (!aresetn || (sets_loaded && empties)) loaded_q[32*w+:32] <= '0;
        else if (loads && is_word[Words*s+w]) loaded_q[32*w+:32] <= data_i;
        else if (refresh_i && loaded_uses_q[3:0] != '0)
          loaded_q[32*w+:32] <= loaded_q[32*w+:32] ^ random_i[1][32*w+:32];
      end
    end

    assign lent = lent_key_i == 2'(gemel_subsystem_pkg::KeyPort) ? port_q :
                  lent_key_i == 2'(gemel_subsystem_pkg::KeyLoaded) ? loaded_q : '0;
    assign key_o[s] = lends_cipher_i ? 256'(lent[383:256]) : lent[255:0];
  end

endmodule
