#define WORD_BITS 32
#define LAUNCH gemel_launch_lsh256
#define KERNEL_NAME hash_lsh256
#include "lsh.h"
