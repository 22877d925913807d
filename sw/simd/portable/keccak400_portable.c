/* Keccak-p[400] in general registers. */
#define NAME gemel_keccak400_portable
#define WORD_BITS 16
#include "../shared/scalar_words.h"

#include "../shared/keccak/keccak.h"
