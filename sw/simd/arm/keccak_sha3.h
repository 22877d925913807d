/* Keccak's fused operations in the SHA3 extension: 66 instructions a round.
 *
 * Needs:   vector.h, with a TARGET that has the extension. A CHI of its own is optional.
 * Defines: XOR3, CHI, THETA_EFFECT and THETA_RHO, for keccak_round.h. */
#define U(x) ((uint64x2_t)(x))
#define XOR3(a, b, c) veor3q_u64(U(a), U(b), U(c))
#ifndef CHI
#define CHI(a, b, c) vbcaxq_u64(U(a), U(c), U(b))
#endif
#define THETA_EFFECT(left, right) (word) vrax1q_u64(U(left), U(right))
#define THETA_RHO(lane, effect, offset) (word) vxarq_u64(U(lane), U(effect), (64 - (offset)) % 64)
