/* LSH-512 on 2 messages, one in each element. */
#include "platform.h"
#if GEMEL_AARCH64

#define KEEP_SOURCE_ORDER
#include "vector.h"

#define NAME gemel_lsh512_neon_x2
#define WORD_BITS 64
#include "../shared/vector_words.h"

#include "../shared/lsh/lsh_by_word.h"

#endif
