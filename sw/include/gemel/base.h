/* What all of Gemel shares.
 *
 * - A call that fails returns a status and leaves its outputs and its context as they were.
 * - Lengths are bytes unless the name says bits. A pointer may be NULL where its length is 0.
 *   Buffers need no alignment.
 * - Contexts belong to the caller and hold no pointers: copy one by assignment. Their members are
 *   private; their sizes never change. One context serves one thread at a time.
 * - `backend` is the name of a back end, or NULL or "" for the default: the one that the
 *   environment variable GEMEL_BACKEND names, or else the fastest kernels for this machine.
 *   Firmware builds read no environment. */
#ifndef GEMEL_BASE_H
#define GEMEL_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GEMEL_VERSION "0.1.0"

/* A Windows DLL exports these calls from a list, so that the static library exports nothing. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define GEMEL_API __attribute__((visibility("default")))
#else
#define GEMEL_API
#endif

/* A program that ignores the result of a verify call accepts every forgery. */
#if defined(__GNUC__) || defined(__clang__)
#define GEMEL_MUST_CHECK __attribute__((warn_unused_result))
#else
#define GEMEL_MUST_CHECK
#endif

typedef enum gemel_status {
    GEMEL_OK = 0,
    GEMEL_ERROR_NULL = 1,               /* a pointer that is needed is NULL */
    GEMEL_ERROR_PARAMETER = 2,          /* no such word size, width, rate, mode, round or index */
    GEMEL_ERROR_LENGTH = 3,             /* a key, IV, input or output of the wrong length */
    GEMEL_ERROR_OVERLAP = 4,            /* input and output overlap without being the same */
    GEMEL_ERROR_CONTEXT = 5,            /* the context is wiped, finished or not initialised */
    GEMEL_ERROR_MESSAGE_ENDED = 6,      /* input after a partial byte or after squeezing */
    GEMEL_ERROR_BLOCK_BOUNDARY = 7,     /* export in the middle of a block */
    GEMEL_ERROR_FORMAT = 8,             /* not a saved state of this family */
    GEMEL_ERROR_VERSION = 9,            /* a saved state from a later release */
    GEMEL_ERROR_TAG = 10,               /* the tag does not match */
    GEMEL_ERROR_BACKEND_UNKNOWN = 11,   /* this build has no back end of that name */
    GEMEL_ERROR_BACKEND_CPU = 12,       /* this CPU cannot run that back end or kernel */
    GEMEL_ERROR_BACKEND_ALGORITHM = 13, /* that back end or kernel lacks this algorithm or mode */
    GEMEL_ERROR_GPU_DRIVER = 14,        /* no CUDA driver, or one too old or incomplete */
    GEMEL_ERROR_GPU_DEVICE = 15,        /* no usable CUDA device */
    GEMEL_ERROR_GPU_MEMORY = 16,        /* too little device or pinned memory */
    GEMEL_ERROR_GPU = 17,               /* any other CUDA failure */
    GEMEL_ERROR_GPU_FORK = 18,          /* CUDA was started before a fork */
    GEMEL_ERROR_GPU_POINTER = 19        /* a buffer is not on the current CUDA device */
} gemel_status;

/* One line of English, never NULL. */
GEMEL_API const char *gemel_status_text(gemel_status status);

/* GEMEL_VERSION of the library that is linked. */
GEMEL_API const char *gemel_version(void);

/* Zeroes a key or a context in a way that the compiler cannot drop. */
GEMEL_API void gemel_wipe(void *secret, size_t length);

/* GEMEL_OK if the two tags are equal, else GEMEL_ERROR_TAG, in time that depends only on the
 * length. An empty tag is refused. */
GEMEL_API GEMEL_MUST_CHECK gemel_status gemel_verify(const void *tag, const void *expected,
                                                     size_t length);

/* A saved hash state is this header and then the plain chaining value or Keccak state. Numbers and
 * words are little-endian, and words are in the standard's order.
 *
 *   offset  size
 *        0     4  "GEML"
 *        4     1  version: 1
 *        5     1  family: GEMEL_STATE_LSH, _SPONGE or _KMAC
 *        6     1  bytes in a word (LSH) or lane (Keccak)
 *        7     1  the sponge's suffix; 0 for LSH
 *        8     4  bytes in a block (the rate)
 *       12     4  steps or rounds
 *       16     8  bits in the digest; 0 for an extendable output */
#define GEMEL_STATE_HEADER_BYTES 24
#define GEMEL_STATE_MAX_BYTES (GEMEL_STATE_HEADER_BYTES + 200)
enum { GEMEL_STATE_LSH = 1, GEMEL_STATE_SPONGE = 2, GEMEL_STATE_KMAC = 3 };

#ifdef __cplusplus
}
#endif

#endif
