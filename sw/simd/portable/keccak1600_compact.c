/* Keccak-p[1600] in little code and stack. */
#include "platform.h"
#ifdef GEMEL_SMALL

#define NAME gemel_keccak1600_compact
#define WORD_BITS 64
#include "../shared/scalar_words.h"

#include "keccak_compact.h"

#endif
