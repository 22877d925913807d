/* Clearing what a keyed call leaves outside its own buffers.
 *
 * A public call keeps no secret in its own frame, except in buffers that it wipes. It hands the
 * work to functions that are never inlined, and ends with scrub, whose frames then lie where
 * theirs and the kernels' did. */
#ifndef GEMEL_SCRUB_H
#define GEMEL_SCRUB_H

#include "bytes.h"
#include "kernel.h"

HIDDEN void gemel_scrub_top(void);
HIDDEN void gemel_scrub(size_t kernel_stack);

/* Zeroes the stack below the caller, as deep as the library's own frames reach and `kernel_stack`
 * bytes more, and then the registers that a call may change. The first call covers the padding in
 * the second's own frame. Something must follow, since a tail call would start a frame too high. */
ALWAYS_INLINE void scrub(size_t kernel_stack) {
    gemel_scrub_top();
    gemel_scrub(kernel_stack);
}

#endif
