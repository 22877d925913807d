/* LSH-256 on 16 messages, one in each element. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2,avx512f,avx512vl,avx512bw"
#define USE_AVX512
#define VECTOR_BYTES 64
#include "vector.h"

#define NAME gemel_lsh256_avx512_x16
#define WORD_BITS 32
#include "../shared/vector_words.h"

#include "../shared/lsh/lsh_by_word.h"

#endif
