/* HIGHT on 256 blocks, bit-sliced. Byte slicing measures faster, so this is never chosen unasked.
 */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2"
#define VECTOR_BYTES 32
#include "vector.h"

#define ENCRYPT gemel_hight_avx2_bitslice_encrypt
#define DECRYPT gemel_hight_avx2_bitslice_decrypt
#include "../shared/hight/vector_slices.h"

#include "../shared/hight/hight_bitslice.h"

#endif
