/* How to add your own code to `make bench PEERS=libyours.so`: build a shared library that defines
 * gemel_peers(). Its outputs are compared with Gemel's before anything is timed. */
#ifndef GEMEL_PEER_H
#define GEMEL_PEER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The ciphers' key, and the IV with which every call starts. Expand the key once, not in `run`. */
#define PEER_KEY ((const uint8_t *)"0123456789abcdef")
#define PEER_IV ((const uint8_t *)"counter!")

/* shake128-output absorbs this much of its input, and squeezes `length` bytes. */
#define PEER_SEED_BYTES 32

struct gemel_peer {
    /* One of the jobs in bench/jobs.c, such as lsh-256, sha3-256-many, kt128 (32 bytes out) or
     * hight-ctr. A job that ends in "-by-N" takes its message in updates of N bytes.
     * hight-key-and-block and hmac-lsh-256 start from PEER_KEY in every call.
     * pbkdf2-lsh-256 derives 32 bytes from it, with PEER_IV as salt, in length / 32 iterations. */
    const char *job;
    const char *name; /* with its version */

    /* `in` holds `count` messages of `length` bytes, one after another, and `out` takes their
     * results likewise. `count` is 1, or a multiple of 16 in a "-many" job. */
    void (*run)(const uint8_t *in, size_t length, size_t count, uint8_t *out);
};

/* An array that ends with a NULL job. */
const struct gemel_peer *gemel_peers(void);

#ifdef __cplusplus
}
#endif

#endif
