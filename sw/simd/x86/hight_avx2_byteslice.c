/* HIGHT on 128 blocks, byte-sliced. Four sets spill from the registers, and still beat two, which
 * leave the shuffle units waiting. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2"
#define VECTOR_BYTES 32
#include "vector.h"

#define ENCRYPT gemel_hight_avx2_byteslice_encrypt
#define DECRYPT gemel_hight_avx2_byteslice_decrypt
#define WAYS 4
#include "../shared/hight/hight_by_shuffle.h"

#include "../shared/hight/hight_byteslice.h"

#endif
