/* What is measured, and who competes. */
#ifndef GEMEL_JOBS_H
#define GEMEL_JOBS_H

#include <stdbool.h>

#include "gemel.h"
#include "peer.h"

struct job {
    const char *name;
    enum { LSH, SPONGE, SQUEEZE, TREE, CIPHER, MAC, HMAC, PBKDF2, KEYED_CIPHER, PEERS_ONLY } family;
    gemel_primitive primitive;
    size_t block_bytes, digest_bytes; /* with no digest, the output is as long as the input */
    enum { ONE, MANY, SERIAL, DEFAULT_ONLY } shape; /* SERIAL enters only one-lane kernels */
    gemel_hight_mode mode;
    gemel_direction direction;
    /* A job with a length is timed only at that length, in the sweep. */
    size_t length, update_bytes; /* with no update_bytes, a message goes in one call */
};

struct contestant {
    const struct job *job;
    const char *kind; /* "backend", "kernel" or "peer" */
    const char *name;
    const char *backend;
    const struct gemel_peer *peer;
    gemel_hight_ctx cipher;
    gemel_hight_cmac_ctx mac;
};

enum { MAX_CONTESTANTS = 512, MAX_MESSAGES = 64 };
extern struct contestant contestants[MAX_CONTESTANTS];
extern size_t contestant_count;

/* Enters the default, every back end and every kernel that runs here. */
void enter_gemel(bool sweep_too);
void enter_peers(const struct gemel_peer *peers);

void run_contestant(const struct contestant *c, const uint8_t *in, size_t length, size_t count,
                    uint8_t *out);

/* Exits unless the result is that of the job's first contestant. `out` must hold two results. */
void check_contestant(const struct contestant *c, const uint8_t *in, size_t length, size_t count,
                      uint8_t *out);

uint8_t *patterned_buffer(size_t length);
_Noreturn void fail(const char *subject, const char *problem);

#endif
