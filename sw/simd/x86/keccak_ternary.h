/* Keccak's fused operations in AVX-512. Theta's effect could join each lane by three-input logic
 * too, but Zen 4 runs that at half the rate of a plain XOR.
 *
 * Needs:   vector.h, with USE_AVX512.
 * Defines: XOR3 and CHI, for keccak.h. */
#define XOR3(a, b, c) TERNARY(a, b, c, A ^ B ^ C)
#define CHI(a, b, c) TERNARY(a, b, c, A ^ (~B & C))
