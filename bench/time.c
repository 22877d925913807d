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

enum { MIB = 1 << 20, SIZES = 7, SAMPLES_A_ROUND = 3, ROUNDS_FOR_SLOW = 3 };
static const size_t sizes[SIZES] = {8, 64, 128, 256, 4096, MIB, 16 * MIB};
static const double sample_ns = 50e3, slow_ns = 40e6;

static struct cell {
    size_t count, calls; /* messages a call, and calls a sample; 0 if the cell is left out */
    double best_ns;
} cells[MAX_CONTESTANTS][SIZES];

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

static double sample(const struct contestant *c, size_t length, const struct cell *cell) {
    double start = now_ns();
    for (size_t i = 0; i < cell->calls; i++)
        run_contestant(c, input, length, cell->count, output);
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

static void prepare(const struct contestant *c, struct cell row[SIZES]) {
    bool many = c->job->shape == MANY;
    int end = c->job->family == TREE ? SIZES : SIZES - 1;
    for (int s = c->job->family == CIPHER ? 0 : 1; s < end; s++) {
        bool long_many = many && sizes[s] == MIB;
        if (long_many && c->backend && !strcmp(c->backend, "ref"))
            continue; /* seconds a call, for the figure that one message gives */
        row[s] = (struct cell){.count = long_many ? 16 : many ? MAX_MESSAGES : 1, .calls = 1};
        check_contestant(c, input, sizes[s], row[s].count, output);
        row[s].best_ns = sample(c, sizes[s], &row[s]);
        row[s].calls = 1 + (size_t)(sample_ns / (row[s].best_ns + 1));
    }
}

static void improve(const struct contestant *c, size_t length, struct cell *cell, int round) {
    if (!cell->calls || (cell->best_ns > slow_ns && round >= ROUNDS_FOR_SLOW))
        return;
    for (int i = 0; i < (cell->best_ns > 1e6 ? 1 : SAMPLES_A_ROUND); i++) {
        double ns = sample(c, length, cell);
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
    enter_gemel();
    for (int i = 3; i < argc; i++)
        load_peers(argv[i]);
    input = patterned_buffer(16 * MIB);
    output = patterned_buffer(2 * MIB);

    for (size_t i = 0; i < contestant_count; i++) {
        char label[200];
        snprintf(label, sizeof label, "%s %s", contestants[i].job->name, contestants[i].name);
        if (!regexec(&filter, label, 0, NULL, 0))
            prepare(&contestants[i], cells[i]);
    }
    for (int round = 0; round < atoi(argv[1]); round++) {
        for (size_t i = 0; i < contestant_count; i++) {
            for (int s = 0; s < SIZES; s++)
                improve(&contestants[i], sizes[s], &cells[i][s], round);
            if (cells[i][1].calls)
                cycle = settle(cycle);
        }
    }
    for (size_t i = 0; i < contestant_count; i++) {
        const struct contestant *c = &contestants[i];
        for (int s = 0; s < SIZES; s++) {
            double ns_a_byte = cells[i][s].best_ns / (double)(sizes[s] * cells[i][s].count);
            if (cells[i][s].calls)
                printf("%s\t%s\t%s\t%zu\t%.4f\t%.5f\n", c->job->name, c->kind, c->name, sizes[s],
                       ns_a_byte / cycle, 1 / ns_a_byte);
        }
    }
    return 0;
}
