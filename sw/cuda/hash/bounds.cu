/* Checks lists of starts and ends where they lie, since a wild access ends a whole CUDA context. */
#include "../instructions.h"
#include "../launch.h"

INLINE void run_thread(const struct bounds_work *work, uint64_t thread) {
    uint64_t start = work->starts[thread], end = work->ends[thread], data = (uintptr_t)work->data;
    if (start > end || end > work->length)
        *work->status = GEMEL_ERROR_LENGTH;
    else if (start < end && data + start < work->outputs_end && work->outputs_start < data + end)
        *work->status = GEMEL_ERROR_OVERLAP;
}

#define WORK bounds_work
#define LAUNCH gemel_launch_bounds
#define KERNEL_NAME check_bounds
#include "grid.h"
