/* A byte at a time, as in a C library that is built for size. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

void *memcpy(void *restrict target, const void *restrict source, size_t size) {
    while (size--)
        ((char *)target)[size] = ((const char *)source)[size];
    return target;
}

void *memmove(void *target, const void *source, size_t size) {
    bool forwards = (uintptr_t)target < (uintptr_t)source;
    for (size_t done = 0; done < size; done++) {
        size_t i = forwards ? done : size - 1 - done;
        ((char *)target)[i] = ((const char *)source)[i];
    }
    return target;
}

void *memset(void *target, int byte, size_t size) {
    while (size--)
        ((char *)target)[size] = (char)byte;
    return target;
}

int memcmp(const void *a, const void *b, size_t size) {
    const unsigned char *x = a, *y = b;
    for (; size; size--, x++, y++)
        if (*x != *y)
            return *x - *y;
    return 0;
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

int strcmp(const char *a, const char *b) {
    return memcmp(a, b, strlen(a) + 1);
}

char *strstr(const char *text, const char *part) {
    for (; *text; text++)
        if (!memcmp(text, part, strlen(part)))
            return (char *)text;
    return NULL;
}
