/* Runs every kernel and peer on a short and a longer input, and calls mark() around each run, for
 * an emulator's trace to count between. The difference leaves out all that is done once a call. */
#include <stdio.h>
#include <string.h>

#include "jobs.h"

static __attribute__((noinline, used)) void mark(void) {
    __asm__ volatile("" : : : "memory");
}

int main(void) {
    enum { MOST_BYTES = 4096 };
    uint8_t *input = patterned_buffer(MOST_BYTES), *output = patterned_buffer(MOST_BYTES);
    enter_gemel();
    enter_peers(gemel_peers());
    for (const struct contestant *c = contestants; c < contestants + contestant_count; c++) {
        bool reference = !strcmp(c->name, "ref") && c->job->family != CIPHER && !c->job->many;
        if (!strcmp(c->kind, "backend") && !reference)
            continue;
        size_t step = c->job->family == CIPHER ? 512 : 2 * c->job->block_bytes;
        size_t count = c->job->many ? 4 : 1;
        check_contestant(c, input, step, count, output);
        for (size_t length = step; length <= 2 * step; length += step) {
            mark();
            run_contestant(c, input, length, count, output);
            mark();
        }
        printf("%s\t%s\t%zu\t%zu\n", c->job->name, c->name, step * count, c->job->block_bytes);
    }
    return 0;
}
