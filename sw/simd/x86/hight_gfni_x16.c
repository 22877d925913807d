/* HIGHT on 16 blocks, byte-sliced, with GFNI: the quickest pass for a few blocks. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2,gfni"
#define USE_GFNI
#define VECTOR_BYTES 16
#include "vector.h"

#define ENCRYPT gemel_hight_gfni_x16_encrypt
#define DECRYPT gemel_hight_gfni_x16_decrypt
#include "hight_by_gfni.h"

#include "../shared/hight/hight_byteslice.h"

#endif
