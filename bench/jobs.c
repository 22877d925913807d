#include "jobs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HASH(primitive, block, digest, shape)                                                      \
    GEMEL_PRIMITIVE_##primitive, block, digest, shape, 0, 0
#define MODE(mode, direction, shape)                                                               \
    CIPHER, GEMEL_PRIMITIVE_HIGHT, 8, 0, shape, GEMEL_HIGHT_##mode, GEMEL_##direction

static const struct job jobs[] = {
    {"lsh-256", LSH, HASH(LSH256, 128, 32, ONE), 0, 0},
    {"lsh-256-many", LSH, HASH(LSH256, 128, 32, MANY), 0, 0},
    {"lsh-512", LSH, HASH(LSH512, 256, 64, ONE), 0, 0},
    {"lsh-512-many", LSH, HASH(LSH512, 256, 64, MANY), 0, 0},
    {"sha3-256", SPONGE, HASH(KECCAK1600, 136, 32, ONE), 0, 0},
    {"sha3-256-many", SPONGE, HASH(KECCAK1600, 136, 32, MANY), 0, 0},
    {"shake128-output", SQUEEZE, HASH(KECCAK1600, 168, 0, DEFAULT_ONLY), 0, 0},
    {"kt128", TREE, HASH(KECCAK1600, 168, 32, DEFAULT_ONLY), 0, 0},
    {"keccak-800", SPONGE, HASH(KECCAK800, 68, 32, ONE), 0, 0},
    {"keccak-400", SPONGE, HASH(KECCAK400, 18, 16, ONE), 0, 0},
    {"sha-256", PEERS_ONLY, 0, 64, 32, ONE, 0, 0, 0, 0},
    {"sha-512", PEERS_ONLY, 0, 128, 64, ONE, 0, 0, 0, 0},
    {"hight-ecb", MODE(ECB, ENCRYPT, ONE), 0, 0},
    {"hight-ctr", MODE(CTR, ENCRYPT, ONE), 0, 0},
    {"hight-cbc-decrypt", MODE(CBC, DECRYPT, ONE), 0, 0},
    {"hight-cbc-encrypt", MODE(CBC, ENCRYPT, SERIAL), 0, 0},
    {"hight-ofb", MODE(OFB, ENCRYPT, DEFAULT_ONLY), 0, 0},
    {"hight-cmac", MAC, HASH(HIGHT, 8, 8, DEFAULT_ONLY), 0, 0},
    {"hight-cfb64-encrypt", MODE(CFB64, ENCRYPT, DEFAULT_ONLY), 4096, 0},
    {"hight-key-and-block", KEYED_CIPHER, HASH(HIGHT, 8, 0, DEFAULT_ONLY), 8, 0},
    {"hmac-lsh-256", HMAC, HASH(LSH256, 128, 32, DEFAULT_ONLY), 32, 0},
    {"pbkdf2-lsh-256", PBKDF2, HASH(LSH256, 128, 32, DEFAULT_ONLY), 32000, 0},
    {"lsh-256-by-1", LSH, HASH(LSH256, 128, 32, DEFAULT_ONLY), 4096, 1},
    {"lsh-512-by-1", LSH, HASH(LSH512, 256, 64, DEFAULT_ONLY), 4096, 1},
    {"lsh-256-by-13", LSH, HASH(LSH256, 128, 32, DEFAULT_ONLY), 4096, 13},
    {"sha3-256-by-1", SPONGE, HASH(KECCAK1600, 136, 32, DEFAULT_ONLY), 4096, 1},
    {"sha3-256-by-13", SPONGE, HASH(KECCAK1600, 136, 32, DEFAULT_ONLY), 4096, 13},
    {"kt128-by-4096", TREE, HASH(KECCAK1600, 168, 32, DEFAULT_ONLY), 1 << 20, 4096},
    {"hight-ctr-by-13", MODE(CTR, ENCRYPT, DEFAULT_ONLY), 4096, 13},
    {"hight-ctr-by-64", MODE(CTR, ENCRYPT, DEFAULT_ONLY), 4096, 64},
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

void enter_gemel(bool sweep_too) {
    for (const struct job *job = jobs; job < jobs_end; job++) {
        if (job->family == PEERS_ONLY || (job->length && !sweep_too))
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
                fail(peers->job, "no such job; bench/jobs.c lists them");
        enter((struct contestant){.job = job, .kind = "peer", .name = peers->name, .peer = peers});
    }
}

#define FOR_EACH_UPDATE(job, length)                                                               \
    for (size_t done = 0, n;                                                                       \
         (n = length - done < job->update_bytes ? length - done : job->update_bytes); done += n)

static void hash_in_updates(const struct contestant *c, const uint8_t *in, size_t length,
                            uint8_t *out) {
    const struct job *job = c->job;
    unsigned bits = 8 * (unsigned)job->digest_bytes;
    if (job->family == LSH) {
        gemel_lsh_ctx ctx;
        must(gemel_lsh_init(&ctx, bits / 8, bits, c->backend), c);
        FOR_EACH_UPDATE(job, length) {
            must(gemel_lsh_update(&ctx, in + done, n), c);
        }
        must(gemel_lsh_final(&ctx, out, bits / 8), c);
    } else if (job->family == SPONGE) {
        gemel_sponge_ctx ctx;
        must(gemel_sha3_init(&ctx, bits, c->backend), c);
        FOR_EACH_UPDATE(job, length) {
            must(gemel_sponge_update(&ctx, in + done, n), c);
        }
        must(gemel_sponge_final(&ctx, out, bits / 8), c);
    } else {
        static _Alignas(64) uint8_t buffer[GEMEL_KT_BUFFER_BYTES];
        gemel_kt_ctx ctx;
        must(gemel_kt_init(&ctx, 128, c->backend), c);
        must(gemel_kt_lend(&ctx, buffer, sizeof buffer), c);
        FOR_EACH_UPDATE(job, length) {
            must(gemel_kt_update(&ctx, in + done, n), c);
        }
        must(gemel_kt_final(&ctx, out, bits / 8), c);
    }
}

static void crypt(const struct contestant *c, const uint8_t *in, size_t length, uint8_t *out) {
    const struct job *job = c->job;
    gemel_hight_ctx *ctx = &contestants[c - contestants].cipher;
    if (job->mode != GEMEL_HIGHT_ECB)
        must(gemel_hight_set_iv(ctx, PEER_IV, 8), c); /* as the peers go back to it */
    if (!job->update_bytes)
        must(gemel_hight_update(ctx, in, out, length), c);
    FOR_EACH_UPDATE(job, length) {
        must(gemel_hight_update(ctx, in + done, out + done, n), c);
    }
}

/* One block of PBKDF2, as a program would build it on HMAC. */
static void derive(const struct contestant *c, size_t iterations, uint8_t out[32]) {
    gemel_lsh_hmac_ctx keyed;
    uint8_t u[32] = {[11] = 1};
    memcpy(u, PEER_IV, 8);
    memset(out, 0, 32);
    must(gemel_lsh_hmac_init(&keyed, 32, 256, PEER_KEY, 16, c->backend), c);
    for (size_t i = 0; i < iterations; i++) {
        gemel_lsh_hmac_ctx ctx = keyed;
        must(gemel_lsh_hmac_update(&ctx, u, i ? 32 : 12), c);
        must(gemel_lsh_hmac_final(&ctx, u, 32), c);
        for (size_t k = 0; k < 32; k++)
            out[k] ^= u[k];
    }
}

static gemel_status hash(const struct contestant *c, const uint8_t *in, size_t length, size_t count,
                         uint8_t *out) {
    const struct job *job = c->job;
    if (job->family == HMAC)
        return gemel_lsh_hmac(32, 256, PEER_KEY, 16, in, length, out, 32, c->backend);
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
    } else if (c->job->family == CIPHER) {
        crypt(c, in, length, out);
    } else if (c->job->family == KEYED_CIPHER) {
        must(gemel_hight(GEMEL_HIGHT_ECB, GEMEL_ENCRYPT, PEER_KEY, 16, NULL, 0, in, out, length,
                         c->backend),
             c);
    } else if (c->job->family == PBKDF2) {
        derive(c, length / 32, out);
    } else if (c->job->update_bytes) {
        hash_in_updates(c, in, length, out);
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
