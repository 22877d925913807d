/* Each thread takes consecutive blocks, to show what coalescing is worth. */
#define UNCOALESCED
#define LAUNCH gemel_launch_table_uncoalesced
#define KERNEL_NAME hight_table_uncoalesced
#include "table.h"
