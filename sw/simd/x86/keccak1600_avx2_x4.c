/* Keccak-p[1600] on 4 states, one in each element. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2"
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_keccak1600_avx2_x4
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "../shared/keccak/keccak.h"

#endif
