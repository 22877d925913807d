#include "jobs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HASH(primitive, block, digest, shape)                                                      \
    GEMEL_PRIMITIVE_##primitive, block, digest, shape, 0, 0
#define MODE(mode, direction, shape)                                                               \
    CIPHER, GEMEL_PRIMITIVE_HIGHT, 8, 0, shape, GEMEL_HIGHT_##mode, GEMEL_##direction

static const struct job jobs[] = {
    {"lsh-256", LSH, HASH(LSH256, 128, 32, ONE)},
    {"lsh-256-many", LSH, HASH(LSH256, 128, 32, MANY)},
    {"lsh-512", LSH, HASH(LSH512, 256, 64, ONE)},
    {"lsh-512-many", LSH, HASH(LSH512, 256, 64, MANY)},
    {"sha3-256", SPONGE, HASH(KECCAK1600, 136, 32, ONE)},
    {"sha3-256-many", SPONGE, HASH(KECCAK1600, 136, 32, MANY)},
    {"shake128-output", SQUEEZE, HASH(KECCAK1600, 168, 0, DEFAULT_ONLY)},
    {"kt128", TREE, HASH(KECCAK1600, 168, 32, DEFAULT_ONLY)},
    {"keccak-800", SPONGE, HASH(KECCAK800, 68, 32, ONE)},
    {"keccak-400", SPONGE, HASH(KECCAK400, 18, 16, ONE)},
    {"sha-256", PEERS_ONLY, 0, 64, 32, ONE, 0, 0},
    {"sha-512", PEERS_ONLY, 0, 128, 64, ONE, 0, 0},
    {"hight-ecb", MODE(ECB, ENCRYPT, ONE)},
    {"hight-ctr", MODE(CTR, ENCRYPT, ONE)},
    {"hight-cbc-decrypt", MODE(CBC, DECRYPT, ONE)},
    {"hight-cbc-encrypt", MODE(CBC, ENCRYPT, SERIAL)},
    {"hight-ofb", MODE(OFB, ENCRYPT, DEFAULT_ONLY)},
    {"hight-cmac", MAC, HASH(HIGHT, 8, 8, DEFAULT_ONLY)},
};
static const struct job *const jobs_end = jobs + sizeof jobs / sizeof *jobs;

struct contestant contestants[MAX_CONTESTANTS];
size_t contestant_count;

void fail(const char *subject, const char *problem) {
    fprintf(stderr, "error: %s: %s\n", subject, problem);
    exit(1);
}

static void must(gemel_status status, const struct contestant *c) {
    if (status)
        fail(c->name, gemel_status_text(status));
}

static void enter(struct contestant entry) {
    if (contestant_count == MAX_CONTESTANTS)
        fail(entry.name, "too many contestants");
    const struct job *job = entry.job;
    if (job->family == CIPHER && !entry.peer)
        must(gemel_hight_init(&entry.cipher, job->mode, job->direction, PEER_KEY, 16, PEER_IV,
                              job->mode == GEMEL_HIGHT_ECB ? 0 : 8, entry.backend),
             &entry);
    if (job->family == MAC && !entry.peer)
        must(gemel_hight_cmac_init(&entry.mac, PEER_KEY, 16, entry.backend), &entry);
    contestants[contestant_count++] = entry;
}

static bool suits(const struct job *job, const gemel_kernel_info *kernel) {
    if (job->shape == DEFAULT_ONLY || kernel->primitive != job->primitive || !kernel->runnable ||
        !strcmp(kernel->backend, "ref"))
        return false;
    if (job->family == CIPHER && job->shape == ONE)
        return job->mode == GEMEL_HIGHT_ECB;
    return (job->shape == MANY) == (kernel->lanes > 1);
}

void enter_gemel(void) {
    for (const struct job *job = jobs; job < jobs_end; job++) {
        if (job->family == PEERS_ONLY)
            continue;
        enter((struct contestant){.job = job, .kind = "backend", .name = "default"});
        const char *name;
        for (size_t i = 0; (name = gemel_backend_name(i)); i++)
            if ((job->shape == ONE || job->shape == MANY) &&
                !gemel_backend_check(name, job->primitive))
                enter((struct contestant){
                    .job = job, .kind = "backend", .name = name, .backend = name});
        gemel_kernel_info k;
        for (size_t i = 0; !gemel_kernel_get_info(i, &k); i++)
            if (suits(job, &k))
                enter((struct contestant){
                    .job = job, .kind = "kernel", .name = k.name, .backend = k.name});
    }
}

void enter_peers(const struct gemel_peer *peers) {
    for (; peers->job; peers++) {
        const struct job *job = jobs;
        while (strcmp(job->name, peers->job))
            if (++job == jobs_end)
                fail(peers->job, "no such job; bench/peer.h lists them");
        enter((struct contestant){.job = job, .kind = "peer", .name = peers->name, .peer = peers});
    }
}

static gemel_status hash(const struct contestant *c, const uint8_t *in, size_t length, size_t count,
                         uint8_t *out) {
    const struct job *job = c->job;
    if (job->family == SQUEEZE)
        return gemel_shake(128, in, PEER_SEED_BYTES, out, length, c->backend);
    if (job->family == TREE)
        return gemel_kt(128, NULL, 0, in, length, out, job->digest_bytes, c->backend);
    bool many = job->shape == MANY;
    const void *messages[MAX_MESSAGES];
    size_t lengths[MAX_MESSAGES];
    for (size_t i = 0; many && i < count; i++) {
        messages[i] = in + i * length;
        lengths[i] = length;
    }
    unsigned bits = 8 * (unsigned)job->digest_bytes;
    if (job->family == LSH)
        return many ? gemel_lsh_many(bits / 8, bits, messages, lengths, count, out, c->backend)
                    : gemel_lsh(bits / 8, bits, in, length, out, c->backend);
    gemel_sponge_params params = {1600, (uint32_t)job->block_bytes, 24, 0x06, bits};
    if (job->primitive == GEMEL_PRIMITIVE_KECCAK800)
        params = (gemel_sponge_params){800, params.rate, 22, 0x01, bits};
    if (job->primitive == GEMEL_PRIMITIVE_KECCAK400)
        params = (gemel_sponge_params){400, params.rate, 20, 0x01, bits};
    return many ? gemel_sponge_many(&params, messages, lengths, count, out, bits / 8, c->backend)
                : gemel_sponge(&params, in, length, out, bits / 8, c->backend);
}

void run_contestant(const struct contestant *c, const uint8_t *in, size_t length, size_t count,
                    uint8_t *out) {
    if (c->peer) {
        c->peer->run(in, length, count, out);
    } else if (c->job->family == CIPHER && c->job->mode == GEMEL_HIGHT_ECB) {
        must(gemel_hight_update(&contestants[c - contestants].cipher, in, out, length), c);
    } else if (c->job->family == CIPHER) {
        gemel_hight_ctx ctx = c->cipher; /* back to the IV, as the peers go */
        must(gemel_hight_update(&ctx, in, out, length), c);
    } else if (c->job->family == MAC) {
        gemel_hight_cmac_ctx ctx = c->mac;
        must(gemel_hight_cmac_update(&ctx, in, length), c);
        must(gemel_hight_cmac_final(&ctx, out, 8), c);
    } else {
        must(hash(c, in, length, count, out), c);
    }
}

void check_contestant(const struct contestant *c, const uint8_t *in, size_t length, size_t count,
                      uint8_t *out) {
    const struct contestant *first = contestants;
    while (first->job != c->job)
        first++;
    size_t size = count * (c->job->digest_bytes ? c->job->digest_bytes : length);
    memset(out, 0, 2 * size);
    run_contestant(first, in, length, count, out);
    run_contestant(c, in, length, count, out + size);
    if (memcmp(out, out + size, size)) {
        char problem[200];
        snprintf(problem, sizeof problem, "%s of %zu bytes differs from that of '%s'", c->job->name,
                 length, first->name);
        fail(c->name, problem);
    }
}

uint8_t *patterned_buffer(size_t length) {
    uint8_t *bytes = aligned_alloc(64, length);
    if (!bytes)
        fail("bench", "out of memory");
    for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)((uint32_t)i * 2654435761u >> 24);
    return bytes;
}
