/* Keccak-p[1600] on 4 states: two in NEON with the SHA3 instructions, and two in general registers.
 * Neoverse runs those instructions on only one of four units, so chi is left to the other three. */
#include "platform.h"
#if GEMEL_AARCH64

#define KEEP_SOURCE_ORDER
#define KEEP_STATEMENTS
#define TARGET "arch=armv8.2-a+sha3"
#include "vector.h"

#define NAME gemel_keccak1600_neon_sha3_hybrid_x4
#define WORD_BITS 64
#include "../shared/vector_words.h"

/* The compiler would fuse chi by itself. */
INLINE word unfused(word x) {
    __asm__("" : "+w"(x));
    return x;
}
#define CHI(a, b, c) ((a) ^ unfused(~(b) & (c)))
#include "keccak_sha3.h"

#include "keccak_hybrid.h"

#endif
