/* LSH-512 on 4 messages, one in each element. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2"
#define VECTOR_BYTES 32
#include "vector.h"

#define NAME gemel_lsh512_avx2_x4
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "../shared/lsh/lsh_by_word.h"

#endif
