// The constants of LSH (KS X 3262), for a word size w of 32 or 64.
// Words of either size travel here in 64 bits, and word l of an array is bits [w*l +: w].
package gemel_lsh_pkg;

  function automatic int num_steps(int w);
    return w == 32 ? 26 : 28;
  endfunction

  function automatic int alpha(int w, logic odd);
    return w == 32 ? (odd ? 5 : 29) : (odd ? 7 : 23);
  endfunction

  function automatic int beta(int w, logic odd);
    return w == 32 ? (odd ? 17 : 1) : (odd ? 3 : 59);
  endfunction

  // Each table has one hexadecimal digit an entry, entry 0 first.
  function automatic int entry(logic [63:0] digits, int index);
    return 32'(digits[4*(15-index)+:4]);
  endfunction

  function automatic int gamma(int w, int l);
    return 8 * entry(w == 32 ? 64'h0123_3210_0000_0000 : 64'h0246_1357_0000_0000, l);
  endfunction

  // Both permutations name the source: out[l] = in[table[l]].
  function automatic int sigma(int l);
    return entry(64'h6457_cfed_2013_8ba9, l);
  endfunction

  function automatic int tau(int l);
    return entry(64'h3201_7456_ba89_fcde, l);
  endfunction

  // The eight constants of step 0. Each later step's are c + rotl(c, 8).
  function automatic logic [511:0] first_constants(int w);
    if (w == 32) begin
      return {256'b0, 32'h2eeb2642, 32'h8a9ba428, 32'h29e96ff2, 32'h2ceb7472,
                      32'hcf778243, 32'h6f352943, 32'h6c1b10a2, 32'h917caf90};
    end
    return {64'hd76d15eed9fdf5fe, 64'h79f2d0a7ee06a6f7, 64'h02825d079a895407, 64'hfc3dda8ab019a82b,
            64'h9a0fc95462af17b1, 64'hc519a2e87aeb1c03, 64'hba1fca93533e2355, 64'h97884283c938982a};
  endfunction

  function automatic logic [63:0] wrap(int w, logic [63:0] word);
    return w == 32 ? word & 64'hffff_ffff : word;
  endfunction

  function automatic logic [63:0] rotl(int w, logic [63:0] word, int amount);
    return wrap(w, word << amount | wrap(w, word) >> (w - amount));
  endfunction

  // For elaboration only. The IV of LSH-8w-n is the compression of a zero block into the chaining
  // value (w, n, 0, ...); a zero block expands to zeros, so only the steps remain.
  function automatic logic [1023:0] initial_value(int w, int n);
    logic [1023:0] state, mixed;
    logic [511:0] constants;
    logic [63:0] x, y, c;
    state = 1024'(w) | 1024'(n) << w;
    for (int l = 0; l < 8; l++) constants[64*l+:64] = wrap(w, 64'(first_constants(w) >> w * l));
    for (int j = 0; j < num_steps(w); j++) begin
      for (int l = 0; l < 8; l++) begin
        c = constants[64*l+:64];
        y = state[w*(l+8)+:64];
        x = rotl(w, state[w*l+:64] + y, alpha(w, j[0])) ^ c;
        y = rotl(w, x + y, beta(w, j[0]));
        mixed[64*l+:64] = wrap(w, x + y);
        mixed[64*(l+8)+:64] = rotl(w, y, gamma(w, l));
        constants[64*l+:64] = wrap(w, c + rotl(w, c, 8));
      end
      for (int l = 0; l < 16; l++) state[w*l+:64] = mixed[64*sigma(l)+:64];
    end
    return state;
  endfunction

endpackage
