/* All of the C library that a kernel may use, so that any target compiles without its headers. */
#include <stddef.h>

void *memcpy(void *restrict target, const void *restrict source, size_t size);
void *memset(void *target, int byte, size_t size);
