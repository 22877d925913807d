// HIGHT's key schedule and whitening (ISO/IEC 18033-3). Byte i of a value is bits [8*i +: 8].
package gemel_hight_pkg;

  // The constants of subkeys 4 * round to 4 * round + 3: states of the LFSR x^7 + x^3 + 1.
  function automatic logic [31:0] deltas(int round);
    logic [31:0] window;
    logic [6:0] lfsr;
    window = '0;
    lfsr = 7'h5a;
    for (int i = 0; i < 4 * round + 4; i++) begin
      window = {1'b0, lfsr, window[31:8]};
      lfsr = {lfsr[0] ^ lfsr[3], lfsr[6:1]};
    end
    return window;
  endfunction

  // A round takes four neighbouring bytes, cyclically, from one half of the key. This is the first:
  // bit 3 picks the half.
  function automatic logic [3:0] first_key_byte(logic [4:0] round);
    return {round[1], {round[0], 2'b00} - round[4:2]};
  endfunction

  function automatic logic [31:0] key_bytes(logic [127:0] key, logic [3:0] first);
    logic [63:0] half;
    half = first[3] ? key[127:64] : key[63:0];
    half = first[2] ? {half[31:0], half[63:32]} : half;
    half = first[1] ? {half[15:0], half[63:16]} : half;
    half = first[0] ? {half[7:0], half[63:8]} : half;
    return half[31:0];
  endfunction

  function automatic logic [31:0] add_bytes(logic [31:0] a, logic [31:0] b);
    return {a[31:24] + b[31:24], a[23:16] + b[23:16], a[15:8] + b[15:8], a[7:0] + b[7:0]};
  endfunction

  // One carry chain serves both: the bit below the byte carries in the 1 of a + ~b + 1.
  function automatic logic [7:0] add_or_subtract(logic [7:0] a, logic [7:0] b, logic subtract);
    return 8'(({a, 1'b1} + {b ^ {8{subtract}}, subtract}) >> 1);
  endfunction

  // Encryption starts with key bytes 12-15 and ends with bytes 0-3; decryption undoes them.
  function automatic logic [63:0] whiten(logic [63:0] block, logic [127:0] key, logic decrypt,
                                         logic at_end);
    logic [31:0] k;
    k = 32'(decrypt == at_end ? key >> 96 : key);
    return {block[63:56], block[55:48] ^ k[31:24],
            block[47:40], add_or_subtract(block[39:32], k[23:16], decrypt),
            block[31:24], block[23:16] ^ k[15:8],
            block[15:8],  add_or_subtract(block[7:0], k[7:0], decrypt)};
  endfunction

endpackage
