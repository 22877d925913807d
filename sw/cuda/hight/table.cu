#define LAUNCH gemel_launch_table
#define KERNEL_NAME hight_table
#include "table.h"
