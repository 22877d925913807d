/* LSH-256 in little code and stack. */
#include "platform.h"
#ifdef GEMEL_SMALL

#define NAME gemel_lsh256_compact
#define WORD_BITS 32
#include "../shared/scalar_words.h"

#include "lsh_compact.h"

#endif
