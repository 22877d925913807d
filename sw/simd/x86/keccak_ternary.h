/* Keccak's fused operations in AVX-512: 90 instructions a round. Theta's effect is never formed;
 * each lane takes the two parities at once. */
#define XOR3(a, b, c) TERNARY(a, b, c, A ^ B ^ C)
#define CHI(a, b, c) TERNARY(a, b, c, A ^ (~B & C))
#define THETA_EFFECT(left, right) rotl(right, 1)
#define THETA_RHO(lane, x, offset) rotl((word)XOR3(lane, c[(x + 4) % 5], d[x]), offset)
