/* Keccak-p[1600] on 4 states: two in NEON, and two in general registers. */
#include "platform.h"
#if GEMEL_AARCH64

#define KEEP_SOURCE_ORDER
#define KEEP_STATEMENTS
#include "vector.h"

#define NAME gemel_keccak1600_neon_hybrid_x4
#define WORD_BITS 64
#include "../shared/vector_words.h"

#define THETA(lane, left, right) ((lane) ^ THETA_EFFECT(left, right))
#include "keccak_hybrid.h"

#endif
