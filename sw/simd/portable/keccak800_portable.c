/* Keccak-p[800] in general registers. */
#define NAME gemel_keccak800_portable
#define WORD_BITS 32
#include "../shared/scalar_words.h"

#include "../shared/keccak/keccak.h"
