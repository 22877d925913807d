/* Keccak's fused operations in AVX-512. Theta's effect can join each lane by three-input logic too,
 * which saves 5 of a round's 95 instructions, but Zen 4 runs that at half the rate of a plain XOR.
 *
 * Needs:   vector.h, with USE_AVX512 and KEEP_STATEMENTS. FUSE_THETA is optional.
 * Defines: XOR3, CHI and THETA, for keccak_round.h. */

#define XOR3(a, b, c) TERNARY(a, b, c, A ^ B ^ C)
#define CHI(a, b, c) TERNARY(a, b, c, A ^ (~B & C))
#ifdef FUSE_THETA
#define THETA(lane, left, right) XOR3(lane, left, rotl(right, 1))
#else
#define THETA(lane, left, right) ((lane) ^ THETA_EFFECT(left, right))
#endif
