/* HIGHT on 32 blocks, bit-sliced in 32-bit words. */
#define ENCRYPT gemel_hight_bitslice32_encrypt
#define DECRYPT gemel_hight_bitslice32_decrypt
#define SLICE_BITS 32
#include "../shared/hight/scalar_slices.h"

#include "../shared/hight/hight_bitslice.h"
