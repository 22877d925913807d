/* gemel_count [NUMBER]...: runs those contestants on a short and a longer input, and calls mark()
 * around each run, for an emulator's trace to look between. The difference leaves out all that is
 * done once a call. With no numbers, it checks the contestants and lists them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "jobs.h"

enum { MOST_BYTES = 4096 };

static __attribute__((noinline, used)) void mark(void) {
    __asm__ volatile("" : : : "memory");
}

static size_t step_bytes(const struct job *job) {
    return job->family != CIPHER ? job->block_bytes : job->shape == SERIAL ? 32 : 512;
}

static size_t messages(const struct job *job) {
    return job->shape == MANY ? 4 : 1;
}

/* A job's default is listed by the name of the kernel that it gets on this CPU. */
static const char *name_of(const struct contestant *c) {
    if (c->backend || c->peer)
        return c->name;
    const struct job *job = c->job;
    size_t inputs = job->family == CIPHER && job->shape == ONE ? SIZE_MAX : messages(job), number;
    gemel_kernel_info kernel;
    if (gemel_kernel_select(job->primitive, inputs, NULL, &number) ||
        gemel_kernel_get_info(number, &kernel))
        fail(job->name, "there is no default kernel");
    return kernel.name;
}

int main(int argc, char **argv) {
    uint8_t *input = patterned_buffer(MOST_BYTES), *output = patterned_buffer(MOST_BYTES);
    enter_gemel(false);
    enter_peers(gemel_peers());
    for (size_t i = 0; argc == 1 && i < contestant_count; i++) {
        const struct contestant *c = &contestants[i];
        size_t step = step_bytes(c->job), count = messages(c->job);
        check_contestant(c, input, 2 * step, count, output);
        printf("%s\t%s\t%s\t%zu\n", c->job->name, c->backend || c->peer ? c->kind : "default",
               name_of(c), step * count);
    }
    for (int i = 1; i < argc; i++) {
        const struct contestant *c = &contestants[atoi(argv[i])];
        size_t step = step_bytes(c->job), count = messages(c->job);
        run_contestant(c, input, 0, count, output); /* for what is done only the first time */
        for (size_t length = step; length <= 2 * step; length += step) {
            mark();
            run_contestant(c, input, length, count, output);
            mark();
        }
    }
    return 0;
}
