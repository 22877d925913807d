/* HIGHT on 64 blocks, bit-sliced in 64-bit words. */
#define ENCRYPT gemel_hight_bitslice64_encrypt
#define DECRYPT gemel_hight_bitslice64_decrypt
#define SLICE_BITS 64
#include "../shared/hight/scalar_slices.h"

#include "../shared/hight/hight_bitslice.h"
