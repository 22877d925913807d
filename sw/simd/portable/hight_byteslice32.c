/* HIGHT on 4 blocks, byte-sliced in 32-bit words. */
#define ENCRYPT gemel_hight_byteslice32_encrypt
#define DECRYPT gemel_hight_byteslice32_decrypt
#define SLICE_BITS 32
#include "hight_by_swar.h"

#include "../shared/hight/hight_byteslice.h"
