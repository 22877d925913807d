/* LSH-256 on 4 messages, one in each element. */
#include "platform.h"
#if GEMEL_AARCH64

#define KEEP_SOURCE_ORDER
#include "vector.h"

#define NAME gemel_lsh256_neon_x4
#define WORD_BITS 32
#include "../shared/vector_words.h"

#include "../shared/lsh/lsh_by_word.h"

#endif
