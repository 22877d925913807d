/* What a program that replays a failure needs. It builds as C and as C++. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_UNDEFINED(start, size)
#define VALGRIND_MAKE_MEM_DEFINED(start, size)
#endif

static uintptr_t gemel_missing[2]; /* where each huge buffer's missing part starts */

/* A block ends where the buffer does, so that a sanitizer sees any access beyond it. */
static inline uint8_t *gemel_buffer(size_t size, size_t align) {
    static void *blocks[1024]; /* which a leak detector can then still reach */
    static size_t count;
    void **block = &blocks[count++ % 1024];
    if (posix_memalign(block, 2 * align < 16 ? 16 : 2 * align, align + size))
        abort();
    return (uint8_t *)memset(*block, 0xa5, align + size) + align;
}

/* Valgrind reports each branch and address that depends on it. */
static inline uint8_t *gemel_secret(uint8_t *buffer, const char *hex) {
    size_t size = strlen(hex) / 2;
    for (size_t i = 0; i < size; i++)
        sscanf(hex + 2 * i, "%2hhx", buffer + i);
    VALGRIND_MAKE_MEM_UNDEFINED(buffer, size);
    return buffer;
}

static inline int gemel_differs(uint8_t *result, const char *hex) {
    size_t size = strlen(hex) / 2;
    uint8_t *expected = gemel_secret(gemel_buffer(size, 1), hex);
    VALGRIND_MAKE_MEM_DEFINED(expected, size);
    VALGRIND_MAKE_MEM_DEFINED(result, size);
    return memcmp(result, expected, size) != 0;
}

static inline void gemel_on_fault(int signal, siginfo_t *info, void *context) {
    (void)signal, (void)context;
    int ran_off = 0;
    for (int i = 0; i < 2 && gemel_missing[i]; i++)
        ran_off |= (uintptr_t)info->si_addr - gemel_missing[i] < (uintptr_t)1 << 34;
    const char *verdict = ran_off ? "PASS\n" : "an access out of bounds\n";
    _exit(write(1, verdict, strlen(verdict)) < 0 || !ran_off);
}

/* The start of a huge buffer. Code that is right runs off its end, which ends the program. */
static inline uint8_t *gemel_in_part(size_t size) {
    size_t pages = (size + 65535) / 65536 * 65536;
    uint8_t *start = (uint8_t *)mmap(NULL, pages + ((size_t)1 << 34), PROT_NONE,
                                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED || mprotect(start, pages, PROT_READ | PROT_WRITE))
        abort();
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_sigaction = gemel_on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, NULL);
    gemel_missing[gemel_missing[0] != 0] = (uintptr_t)(start + pages);
    return start + pages - size;
}

static inline int gemel_verdict(int wrong) {
    puts(wrong ? "the result is wrong" : "PASS");
    return wrong;
}
