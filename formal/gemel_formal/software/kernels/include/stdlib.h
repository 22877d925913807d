/* What dispatch.c and the compiler's own <immintrin.h> use of this header. */
#include <stddef.h>

char *getenv(const char *name);
void *malloc(size_t size);
void free(void *memory);
