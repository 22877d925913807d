/* LSH-256 on 4 messages, one in each element. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "ssse3"
#define VECTOR_BYTES 16
#include "vector.h"

#define NAME gemel_lsh256_ssse3_x4
#define WORD_BITS 32
#include "../shared/vector_words.h"

#include "../shared/lsh/lsh_by_word.h"

#endif
