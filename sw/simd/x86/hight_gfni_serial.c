/* HIGHT on one block, with GFNI. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2,gfni"
#define USE_GFNI
#define VECTOR_BYTES 16
#include "vector.h"

#define ENCRYPT gemel_hight_gfni_serial_encrypt
#define DECRYPT gemel_hight_gfni_serial_decrypt
#define CBC gemel_hight_gfni_serial_cbc
#include "hight_pairs_by_gfni.h"

#include "../shared/hight/hight_one_block.h"

#endif
