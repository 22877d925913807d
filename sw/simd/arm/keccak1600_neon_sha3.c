/* Keccak-p[1600] on one state, with the SHA3 instructions. */
#include "platform.h"
#if GEMEL_AARCH64

#define TARGET "arch=armv8.2-a+sha3"
#include "vector.h"

#define NAME gemel_keccak1600_neon_sha3
#define WORD_BITS 64
#include "../shared/keccak/one_lane_words.h"

#include "keccak_sha3.h"

#include "../shared/keccak/keccak.h"

#endif
