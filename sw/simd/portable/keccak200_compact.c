/* Keccak-p[200] in little code and stack. */
#include "platform.h"
#ifdef GEMEL_SMALL

#define NAME gemel_keccak200_compact
#define WORD_BITS 8
#include "../shared/scalar_words.h"

#include "keccak_compact.h"

#endif
