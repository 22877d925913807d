/* LSH-512 in little code and stack. */
#include "platform.h"
#ifdef GEMEL_SMALL

#define NAME gemel_lsh512_compact
#define WORD_BITS 64
#include "../shared/scalar_words.h"

#include "lsh_compact.h"

#endif
