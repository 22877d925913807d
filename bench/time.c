/* gemel_time ROUNDS FILTER [PEER LIBRARY]...: prints the best time of every contestant at every
 * size. FILTER is a regular expression for "job name". Each round visits all the contestants, so a
 * disturbance or a change of clock hits them alike. */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "jobs.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

enum { MIB = 1 << 20, MAX_CELLS = 64, SAMPLES_A_ROUND = 3, ROUNDS_FOR_SLOW = 3 };
static const size_t sizes[] = {8, 64, 128, 256, 4096, MIB, 16 * MIB};
static const double sample_ns = 50e3, slow_ns = 40e6;

/* The sweep is for the default and the peers, on what nobody would think of tuning for. */
static const size_t odd_sizes[] = {1,   13,   24,   32,   100,  137,   257,
                                   520, 1000, 1032, 1500, 8200, 30000, 70000};
static const size_t batch_sizes[] = {64, 1000, 4096};
static const size_t batch_counts[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 17, 20, 33};

static struct row {
    size_t used;
    struct cell {
        size_t length, count, calls; /* bytes a message, messages a call, and calls a sample */
        bool in_sweep;
        double best_ns;
    } cells[MAX_CELLS];
} rows[MAX_CONTESTANTS];

static uint8_t *input, *output;

static double now_ns(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

/* A chain of dependent additions takes a cycle each, whatever the clock and without a counter. */
static double cycle_ns(void) {
    enum { LOOPS = 20000, ADDITIONS = 16 };
    size_t x = 1, y = 3;
    double start = now_ns();
    for (int i = 0; i < LOOPS; i++) {
#pragma GCC unroll 16
        for (int j = 0; j < ADDITIONS; j++) {
            x += y;
            __asm__ volatile("" : "+r"(x), "+r"(y));
        }
    }
    return (now_ns() - start) / (LOOPS * ADDITIONS);
}

/* Some CPUs stay slow for milliseconds after 512-bit instructions, which must not count against the
 * next contestant. Returns the shortest cycle so far. */
static double settle(double cycle) {
    double latest = cycle_ns();
    for (int tries = 0; tries < 30 && latest > 1.03 * cycle; tries++)
        latest = cycle_ns();
    return latest < cycle ? latest : cycle;
}

static double sample(const struct contestant *c, const struct cell *cell) {
    double start = now_ns();
    for (size_t i = 0; i < cell->calls; i++)
        run_contestant(c, input, cell->length, cell->count, output);
    return (now_ns() - start) / (double)cell->calls;
}

static void load_peers(const char *path) {
    void *library = dlopen(path, RTLD_NOW),
         *symbol = library ? dlsym(library, "gemel_peers") : NULL;
    if (!symbol)
        fail("cannot load a peer", dlerror());
    const struct gemel_peer *(*peers)(void);
    memcpy(&peers, &symbol, sizeof peers);
    enter_peers(peers());
}

static void add_cell(const struct contestant *c, struct row *row, size_t length, size_t count,
                     bool in_sweep) {
    struct cell *cell = &row->cells[row->used++];
    *cell = (struct cell){.length = length, .count = count, .calls = 1, .in_sweep = in_sweep};
    check_contestant(c, input, length, count, output);
    cell->best_ns = sample(c, cell);
    cell->calls = 1 + (size_t)(sample_ns / (cell->best_ns + 1));
}

static void add_sweep(const struct contestant *c, struct row *row) {
    const struct job *job = c->job;
    bool whole_blocks = job->family == CIPHER && job->mode <= GEMEL_HIGHT_CBC;
    for (size_t s = 0; job->shape != MANY && s < LENGTH(odd_sizes); s++)
        if (!whole_blocks || odd_sizes[s] % 8 == 0)
            add_cell(c, row, odd_sizes[s], 1, true);
    for (size_t s = 0; job->shape == MANY && !c->peer && s < LENGTH(batch_sizes); s++)
        for (size_t n = 0; n < LENGTH(batch_counts); n++)
            add_cell(c, row, batch_sizes[s], batch_counts[n], true);
}

static void prepare(const struct contestant *c, struct row *row) {
    if (c->job->length) {
        add_cell(c, row, c->job->length, 1, true);
        return;
    }
    bool many = c->job->shape == MANY;
    size_t end = LENGTH(sizes) - (c->job->family != TREE);
    for (size_t s = c->job->family == CIPHER ? 0 : 1; s < end; s++) {
        bool long_many = many && sizes[s] == MIB;
        if (long_many && c->backend && !strcmp(c->backend, "ref"))
            continue; /* seconds a call, for the figure that one message gives */
        add_cell(c, row, sizes[s], long_many ? 16 : many ? MAX_MESSAGES : 1, false);
    }
    if (!c->backend && c->job->family != PEERS_ONLY)
        add_sweep(c, row);
}

static void improve(const struct contestant *c, struct cell *cell, int round) {
    if (cell->best_ns > slow_ns && round >= ROUNDS_FOR_SLOW)
        return;
    for (int i = 0; i < (cell->best_ns > 1e6 ? 1 : SAMPLES_A_ROUND); i++) {
        double ns = sample(c, cell);
        cell->best_ns = ns < cell->best_ns ? ns : cell->best_ns;
    }
}

int main(int argc, char **argv) {
    regex_t filter;
    if (argc < 3 || regcomp(&filter, argv[2], REG_EXTENDED | REG_ICASE | REG_NOSUB))
        fail("ONLY", "not a regular expression");
    double cycle = cycle_ns();
    for (int i = 0; i < 100; i++)
        cycle = settle(cycle);
    enter_gemel(true);
    for (int i = 3; i < argc; i++)
        load_peers(argv[i]);
    input = patterned_buffer(16 * MIB);
    output = patterned_buffer(2 * MIB);

    for (size_t i = 0; i < contestant_count; i++) {
        char label[200];
        snprintf(label, sizeof label, "%s %s", contestants[i].job->name, contestants[i].name);
        if (!regexec(&filter, label, 0, NULL, 0))
            prepare(&contestants[i], &rows[i]);
    }
    for (int round = 0; round < atoi(argv[1]); round++) {
        for (size_t i = 0; i < contestant_count; i++) {
            for (size_t s = 0; s < rows[i].used; s++)
                improve(&contestants[i], &rows[i].cells[s], round);
            if (rows[i].used)
                cycle = settle(cycle);
        }
    }
    for (size_t i = 0; i < contestant_count; i++) {
        const struct contestant *c = &contestants[i];
        for (const struct cell *cell = rows[i].cells; cell < rows[i].cells + rows[i].used; cell++) {
            double ns_a_byte = cell->best_ns / (double)(cell->length * cell->count);
            printf("%s\t%s\t%s\t%zu\t%.4f\t%.5f\t%zu\t%d\n", c->job->name, c->kind, c->name,
                   cell->length, ns_a_byte / cycle, 1 / ns_a_byte, cell->count, cell->in_sweep);
        }
    }
    return 0;
}
