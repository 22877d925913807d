/* HIGHT on 8 blocks, byte-sliced in 64-bit words. */
#define ENCRYPT gemel_hight_byteslice64_encrypt
#define DECRYPT gemel_hight_byteslice64_decrypt
#define SLICE_BITS 64
#include "hight_by_swar.h"

#include "../shared/hight/hight_byteslice.h"
