#include <stddef.h>

/* Memory is reclaimed when all of it has been freed. */
void *malloc(size_t size);
void free(void *memory);
_Noreturn void _Exit(int status);
