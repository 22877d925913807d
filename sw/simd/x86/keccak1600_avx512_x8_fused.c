/* keccak1600_avx512_x8.c, for CPUs whose three-input logic is as fast as an XOR. */
#include "platform.h"
#if GEMEL_X86

#define FUSE_THETA
#define KEEP_STATEMENTS
#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 64
#include "vector.h"

#define NAME gemel_keccak1600_avx512_x8_fused
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "keccak_ternary.h"

#include "../shared/keccak/keccak.h"

#endif
