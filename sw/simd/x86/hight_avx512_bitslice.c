/* HIGHT on 512 blocks, bit-sliced with three-input logic: for AVX-512 without GFNI. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 64
#include "vector.h"

#define ENCRYPT gemel_hight_avx512_bitslice_encrypt
#define DECRYPT gemel_hight_avx512_bitslice_decrypt
#define XOR3(a, b, c) TERNARY(a, b, c, A ^ B ^ C)
#define CARRY(a, b, c) TERNARY(a, b, c, (A & B) | (A & C) | (B & C))
#define BORROW(a, b, c) TERNARY(a, b, c, (~A & B) | (~A & C) | (B & C))
#include "../shared/hight/vector_slices.h"

#include "../shared/hight/hight_bitslice.h"

#endif
