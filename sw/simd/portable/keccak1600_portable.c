/* Keccak-p[1600] in general registers. */
#define NAME gemel_keccak1600_portable
#define WORD_BITS 64
#include "../shared/scalar_words.h"

#include "../shared/keccak/keccak.h"
