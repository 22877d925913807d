/* HIGHT on 32 blocks, byte-sliced. */
#include "platform.h"
#if GEMEL_AARCH64

#include "vector.h"

#define ENCRYPT gemel_hight_neon_byteslice_encrypt
#define DECRYPT gemel_hight_neon_byteslice_decrypt
#define WAYS 2
#include "../shared/hight/hight_by_shuffle.h"

#include "../shared/hight/hight_byteslice.h"

#endif
