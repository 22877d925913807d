// The constants of Keccak-p, each from its formula in FIPS 202.
package gemel_keccak_pkg;

  // Rounds of Keccak-f on a state of `width` bits.
  function automatic int full_rounds(int width);
    return 12 + 2 * $clog2(width / 25);
  endfunction

  // Step t of the walk (x, y) -> (y, 2x + 3y) from (1, 0) rotates by 1 + 2 + ... + (t + 1).
  function automatic int rho_offset(int lane);
    int x, y, next_y, offset;
    x = 1;
    y = 0;
    offset = 0;
    for (int t = 0; t < 24; t++) begin
      if (x + 5 * y == lane) offset = (t + 1) * (t + 2) / 2;
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
    return offset;
  endfunction

  // Bit 2^j - 1 is output 7 * round + j of the LFSR x^8 + x^6 + x^5 + x^4 + 1.
  function automatic logic [63:0] round_constant(int round);
    logic [63:0] value;
    logic [7:0] lfsr;
    value = '0;
    lfsr = 8'h01;
    for (int r = 0; r <= round; r++) begin
      for (int j = 0; j < 7; j++) begin
        value[(1<<j)-1] = lfsr[0];
        lfsr = (lfsr << 1) ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
    end
    return value;
  endfunction

endpackage
