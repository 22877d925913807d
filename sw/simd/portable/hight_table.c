/* HIGHT with F0 and F1 in tables, as most implementations have them: the baseline for the others.
 * Its addresses depend on key and data, so it is NOT constant-time and is never chosen unasked. */
#include "../shared/hight/hight_nibbles.h"
#include "hight_one_byte.h"

#define SIXTEEN(F, i)                                                                              \
    FOUR(F, (i), 0), FOUR(F, (i + 4), 0), FOUR(F, (i + 8), 0), FOUR(F, (i + 12), 0)
#define QUARTER(F, i) SIXTEEN(F, i), SIXTEEN(F, i + 16), SIXTEEN(F, i + 32), SIXTEEN(F, i + 48)
#define TABLE(F) {QUARTER(F, 0), QUARTER(F, 64), QUARTER(F, 128), QUARTER(F, 192)}

static const uint8_t f0_table[256] = TABLE(F0), f1_table[256] = TABLE(F1);

INLINE slice f0(slice x) {
    return f0_table[x];
}
INLINE slice keyed_f1(slice x, slice key) {
    return f1_table[x] ^ key;
}

#define ENCRYPT gemel_hight_table_encrypt
#define DECRYPT gemel_hight_table_decrypt
#include "../shared/hight/hight_byteslice.h"
