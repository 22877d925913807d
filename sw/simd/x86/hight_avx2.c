/* HIGHT on one block, in constant time. Three-operand instructions save the moves of SSSE3. */
#include "platform.h"
#if GEMEL_X86

#define TARGET "avx2"
#define VECTOR_BYTES 16
#include "vector.h"

#define ENCRYPT gemel_hight_avx2_encrypt
#define DECRYPT gemel_hight_avx2_decrypt
#define CBC gemel_hight_avx2_cbc
#include "../shared/hight/hight_pairs_by_shuffle.h"

#include "../shared/hight/hight_one_block.h"

#endif
