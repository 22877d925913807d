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
    /* lsh-256, lsh-512, sha3-256 (each also with "-many"), sha-256, sha-512, keccak-800,
     * keccak-400, shake128-output, kt128 (32 bytes out), hight-ecb, hight-ctr, hight-cbc-decrypt,
     * hight-cbc-encrypt, hight-ofb or hight-cmac */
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
