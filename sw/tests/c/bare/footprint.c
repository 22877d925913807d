/* What each call costs a microcontroller. For each job this prints the call, the variant, the
 * bytes of stack and the bytes of input that its longer run adds to its shorter one. mark()
 * surrounds each run, for an emulator's trace to count between. */
#include <stdio.h>
#include <stdlib.h>

#include "gemel.h"

static uint8_t data[1024], key[16], digest[64];

static gemel_status hight(unsigned mode, gemel_direction direction, size_t length) {
    return gemel_hight(mode, direction, key, 16, key, mode == GEMEL_HIGHT_ECB ? 0 : 8, data, data,
                       length, NULL);
}

static gemel_status encrypt(unsigned mode, size_t length) {
    return hight(mode, GEMEL_ENCRYPT, length);
}

static gemel_status decrypt(unsigned mode, size_t length) {
    return hight(mode, GEMEL_DECRYPT, length);
}

static gemel_status cmac(unsigned tag_length, size_t length) {
    return gemel_hight_cmac(key, 16, data, length, digest, tag_length, NULL);
}

static gemel_status lsh(unsigned word_bits, size_t length) {
    return gemel_lsh(word_bits, 8 * word_bits, data, length, digest, NULL);
}

static gemel_status lsh_hmac(unsigned word_bits, size_t length) {
    return gemel_lsh_hmac(word_bits, 8 * word_bits, key, 16, data, length, digest, 32, NULL);
}

static gemel_status sha3(unsigned digest_bits, size_t length) {
    return gemel_sha3(digest_bits, data, length, digest, NULL);
}

static gemel_status sha3_hmac(unsigned digest_bits, size_t length) {
    return gemel_sha3_hmac(digest_bits, key, 16, data, length, digest, 32, NULL);
}

static const struct job {
    const char *call, *variant;
    gemel_status (*run)(unsigned parameter, size_t length);
    unsigned parameter;
    size_t step;
} jobs[] = {
    {"gemel_hight", "CTR", encrypt, GEMEL_HIGHT_CTR, 64},
    {"gemel_hight", "CBC encryption", encrypt, GEMEL_HIGHT_CBC, 64},
    {"gemel_hight", "CBC decryption", decrypt, GEMEL_HIGHT_CBC, 64},
    {"gemel_hight", "CFB64 decryption", decrypt, GEMEL_HIGHT_CFB64, 64},
    {"gemel_hight", "CFB1", encrypt, GEMEL_HIGHT_CFB1, 2},
    {"gemel_hight_cmac", "CMAC", cmac, 8, 64},
    {"gemel_lsh", "LSH-256", lsh, 32, 128},
    {"gemel_lsh", "LSH-512", lsh, 64, 256},
    {"gemel_lsh_hmac", "LSH-256", lsh_hmac, 32, 128},
    {"gemel_sha3", "SHA3-256", sha3, 256, 136},
    {"gemel_sha3_hmac", "SHA3-256", sha3_hmac, 256, 136},
};

static __attribute__((noinline, used)) void mark(void) {
    __asm__ volatile("" : : : "memory");
}

/* Paints the free stack, runs the job, and finds the deepest word that has changed. */
static size_t run(const struct job *job, size_t length) {
    enum { WORDS = 4096, PAINT = 0x5eed1e55 };
    volatile uint32_t *top;
#ifdef __riscv
    __asm__ volatile("mv %0, sp" : "=r"(top));
#else
    __asm__ volatile("mov %0, sp" : "=r"(top));
#endif
    for (int i = 1; i <= WORDS; i++)
        top[-i] = PAINT;
    mark();
    gemel_status status = job->run(job->parameter, length);
    mark();
    int depth = WORDS;
    while (top[-depth] == PAINT)
        depth--;
    if (status || depth == WORDS)
        _Exit(1);
    return 4 * (size_t)depth;
}

int main(void) {
    for (const struct job *job = jobs; job < jobs + sizeof jobs / sizeof *jobs; job++) {
        size_t shorter = run(job, job->step), longer = run(job, 2 * job->step);
        printf("%s\t%s\t%zu\t%zu\n", job->call, job->variant, shorter > longer ? shorter : longer,
               job->step);
    }
    return 0;
}
