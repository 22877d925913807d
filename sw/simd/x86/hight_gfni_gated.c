/* hight_gfni_serial.c, with a gate for Zen 5. */
#include "platform.h"
#if GEMEL_X86

#define GATE 16
#define TARGET "avx2,gfni"
#define USE_GFNI
#define VECTOR_BYTES 16
#include "vector.h"

#define ENCRYPT gemel_hight_gfni_gated_encrypt
#define DECRYPT gemel_hight_gfni_gated_decrypt
#define CBC gemel_hight_gfni_gated_cbc
#include "hight_pairs_by_gfni.h"

#include "../shared/hight/hight_one_block.h"

#endif
