/* Keccak-p[1600] in general registers. ANDN and RORX leave their inputs alone, which saves the
 * moves. */
#include "platform.h"
#if GEMEL_X86

#define KEEP_SOURCE_ORDER
#define TARGET "bmi,bmi2"

#define NAME gemel_keccak1600_bmi
#define WORD_BITS 64
#include "../shared/scalar_words.h"

#include "../shared/keccak/keccak.h"

#endif
