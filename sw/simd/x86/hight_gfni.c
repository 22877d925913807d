/* HIGHT on 64 blocks, byte-sliced, with GFNI. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2,gfni"
#define USE_GFNI
#define VECTOR_BYTES 32
#include "vector.h"

#define ENCRYPT gemel_hight_gfni_encrypt
#define DECRYPT gemel_hight_gfni_decrypt
#define WAYS 2
#include "hight_by_gfni.h"

#include "../shared/hight/hight_byteslice.h"

#endif
