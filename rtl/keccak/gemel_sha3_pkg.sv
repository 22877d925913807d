// The modes of gemel_sha3: the values of cfg_mode_i, and the bit positions in MODES.
package gemel_sha3_pkg;

  localparam int Sha3_224 = 0;
  localparam int Sha3_256 = 1;
  localparam int Sha3_384 = 2;
  localparam int Sha3_512 = 3;
  localparam int Shake128 = 4;
  localparam int Shake256 = 5;
  localparam int Keccak256 = 6;
  localparam int NumModes = 7;

  function automatic logic is_shake(int mode);
    return mode == Shake128 || mode == Shake256;
  endfunction

  // Half the capacity: a hash's digest length, and SHAKE's security level.
  function automatic int strength_bits(int mode);
    case (mode)
      Shake128:                      return 128;
      Sha3_224:                      return 224;
      Sha3_256, Shake256, Keccak256: return 256;
      Sha3_384:                      return 384;
      Sha3_512:                      return 512;
      default:                       return 0;
    endcase
  endfunction

  function automatic int rate_bits(int mode);
    return 1600 - 2 * strength_bits(mode);
  endfunction

  // The domain bits and then the first bit of the padding, least significant first.
  function automatic logic [7:0] suffix(int mode);
    return is_shake(mode) ? 8'h1f : mode == Keccak256 ? 8'h01 : 8'h06;
  endfunction

endpackage
