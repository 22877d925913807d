/* Keccak-p[400] in little code and stack. */
#include "platform.h"
#ifdef GEMEL_SMALL

#define NAME gemel_keccak400_compact
#define WORD_BITS 16
#include "../shared/scalar_words.h"

#include "keccak_compact.h"

#endif
