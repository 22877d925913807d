/* Keccak's fused operations in the SHA3 extension: 66 instructions a round.
 *
 * Needs:   vector.h, with a TARGET that has the extension.
 * Defines: XOR3, CHI, THETA_EFFECT and THETA_RHO, for keccak.h. */
#define U(x) ((uint64x2_t)(x))
#define XOR3(a, b, c) veor3q_u64(U(a), U(b), U(c))
#define CHI(a, b, c) vbcaxq_u64(U(a), U(c), U(b))
#define THETA_EFFECT(left, right) (word) vrax1q_u64(U(left), U(right))
#define THETA_RHO(lane, x, offset) (word) vxarq_u64(U(lane), U(d[x]), (64 - (offset)) % 64)
