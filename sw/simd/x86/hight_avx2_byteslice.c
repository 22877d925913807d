/* HIGHT on 64 blocks, byte-sliced. */
#define TARGET "avx2"
#define VECTOR_BYTES 32
#include "vector.h"

#define ENCRYPT gemel_hight_avx2_byteslice_encrypt
#define DECRYPT gemel_hight_avx2_byteslice_decrypt
#define WAYS 2
#include "../shared/hight_by_shuffle.h"

#include "../shared/hight_byteslice.h"
