/* Keccak-p[800] in little code and stack. */
#include "platform.h"
#ifdef GEMEL_SMALL

#define NAME gemel_keccak800_compact
#define WORD_BITS 32
#include "../shared/scalar_words.h"

#include "keccak_compact.h"

#endif
