/* Keccak-p[200] in general registers. */
#define NAME gemel_keccak200_portable
#define WORD_BITS 8
#include "../shared/scalar_words.h"

#include "../shared/keccak/keccak.h"
