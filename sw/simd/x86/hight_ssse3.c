/* HIGHT on one block, in constant time. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "ssse3"
#define VECTOR_BYTES 16
#include "vector.h"

#define ENCRYPT gemel_hight_ssse3_encrypt
#define DECRYPT gemel_hight_ssse3_decrypt
#define CBC gemel_hight_ssse3_cbc
#include "../shared/hight/hight_pairs_by_shuffle.h"

#include "../shared/hight/hight_one_block.h"

#endif
