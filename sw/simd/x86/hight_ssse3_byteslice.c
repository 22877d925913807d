/* HIGHT on 16 blocks, byte-sliced. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "ssse3"
#define VECTOR_BYTES 16
#include "vector.h"

#define ENCRYPT gemel_hight_ssse3_byteslice_encrypt
#define DECRYPT gemel_hight_ssse3_byteslice_decrypt
#include "../shared/hight/hight_by_shuffle.h"

#include "../shared/hight/hight_byteslice.h"

#endif
