/* All that the library uses of this header, so that any target compiles without its own. */
#include <stddef.h>

void *memcpy(void *restrict target, const void *restrict source, size_t size);
void *memset(void *target, int byte, size_t size);
