/* LSH-256 in general registers. */
#define NAME gemel_lsh256_portable
#define WORD_BITS 32
#include "../shared/scalar_words.h"

#include "../shared/lsh/lsh_by_word.h"
