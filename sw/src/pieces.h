/* Copying and wiping a short message's buffers. */
#ifndef GEMEL_PIECES_H
#define GEMEL_PIECES_H

#include "bytes.h"
#include "platform.h"

/* Whole pieces, with a barrier each: a plain memset or memcpy of a few hundred bytes becomes a slow
 * string instruction on x86. A kernel that loads no more than a piece at once also gets them
 * straight from the stores, and need not wait for the cache. */
enum { PIECE = 32 };

ALWAYS_INLINE void copy_pieces(uint8_t *to, const uint8_t *from, size_t length) {
#if GEMEL_X86
    __asm__("" : "+r"(from)); /* GCC would store a known initial value byte by byte */
    for (size_t i = 0; i < length; i += PIECE) {
        uint8_t piece __attribute__((vector_size(PIECE)));
        memcpy(&piece, from + i, PIECE);
        memcpy(to + i, &piece, PIECE);
        __asm__ volatile("" : : "r"(to) : "memory");
    }
#else
    memcpy(to, from, length);
#endif
}

ALWAYS_INLINE void copy_ends(uint8_t *to, const uint8_t *from, size_t length, size_t end) {
    memcpy(to, from, end);
    memcpy(to + length - end, from + length - end, end);
}

enum { MAX_FEW_BYTES = 16 };

/* Copies 1 to MAX_FEW_BYTES bytes with no call and no loop. */
ALWAYS_INLINE void copy_few(uint8_t *to, const uint8_t *from, size_t length) {
    if (length == 1)
        *to = *from;
    else if (length >= 8)
        copy_ends(to, from, length, 8);
    else if (length >= 4)
        copy_ends(to, from, length, 4);
    else
        copy_ends(to, from, length, 2);
}

ALWAYS_INLINE void wipe_pieces(uint8_t *bytes, size_t length) {
#if GEMEL_X86
    const uint8_t zeros __attribute__((vector_size(PIECE))) = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i += PIECE) {
        memcpy(bytes + i, &zeros, PIECE);
        __asm__ volatile("" : : "r"(bytes) : "memory");
    }
#else
    wipe(bytes, length);
#endif
}

#endif
