/* Keccak-p[1600] on 2 states, one in each element. */
#include "platform.h"
#if GEMEL_AARCH64

#define KEEP_SOURCE_ORDER
#include "vector.h"

#define NAME gemel_keccak1600_neon_x2
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "../shared/keccak/keccak.h"

#endif
