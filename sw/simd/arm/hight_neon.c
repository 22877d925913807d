/* HIGHT on one block, in constant time. */
#include "platform.h"
#if GEMEL_AARCH64

#include "vector.h"

#define ENCRYPT gemel_hight_neon_encrypt
#define DECRYPT gemel_hight_neon_decrypt
#include "../shared/hight/hight_pairs_by_shuffle.h"

#include "../shared/hight/hight_one_block.h"

#endif
