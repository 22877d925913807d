/* HIGHT on 128 blocks, byte-sliced, with GFNI. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2,avx512f,avx512vl,avx512bw,gfni"
#define USE_AVX512
#define USE_GFNI
#define VECTOR_BYTES 64
#include "vector.h"

#define ENCRYPT gemel_hight_avx512_gfni_encrypt
#define DECRYPT gemel_hight_avx512_gfni_decrypt
#define WAYS 2
#include "hight_by_gfni.h"

#include "../shared/hight/hight_byteslice.h"

#endif
