#define WORD_BITS 64
#define LAUNCH gemel_launch_lsh512
#define KERNEL_NAME hash_lsh512
#include "lsh.h"
