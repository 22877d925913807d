/* LSH-512 in general registers. */
#define NAME gemel_lsh512_portable
#define WORD_BITS 64
#include "../shared/scalar_words.h"

#include "../shared/lsh/lsh_by_word.h"
