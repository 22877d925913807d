/* HIGHT on any number of blocks, for the modes and CMAC. */
#ifndef GEMEL_HIGHT_BLOCKS_H
#define GEMEL_HIGHT_BLOCKS_H

#include "context.h"

/* Gives each part of the input to the fastest kernel for its size. */
HIDDEN void gemel_hight_blocks(const gemel_hight_ctx *ctx, gemel_direction direction,
                               const uint8_t *in, uint8_t *out, size_t blocks);

static inline bool overlap_partly(const void *a, const void *b, size_t length) {
    uintptr_t distance = (uintptr_t)a - (uintptr_t)b;
    return distance && (distance < length || 0 - distance < length);
}

#endif
