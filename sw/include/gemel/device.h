/* Hashing data that is on a CUDA device. HIGHT's call is gemel_hight_update_device, and
 * docs/cuda.md is the manual.
 *
 * `stream` is a cudaStream_t, and the work follows what is already queued on it. The calling
 * thread's current device is used. A library that was built without CUDA has these calls too, and
 * answers GEMEL_ERROR_BACKEND_UNKNOWN. */
#ifndef GEMEL_DEVICE_H
#define GEMEL_DEVICE_H

#include "kt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `count` messages within `length` bytes on the device. Message i runs from data[starts[i]] up to
 * data[ends[i]]. If both lists are NULL, the messages are equally long and fill the data. The lists
 * may be on the device or on the host. */
typedef struct gemel_device_messages {
    const void *data;
    size_t length, count;
    const uint64_t *starts, *ends;
} gemel_device_messages;

/* gemel_lsh_many and gemel_sponge_many, with a GPU thread for each message. They only queue the
 * work if the messages are equally long and the outputs are on the device. Lists of starts and ends
 * are checked first, and outputs in ordinary host memory are copied there, so those calls wait.
 *
 * The sponge's width must be 1600, its rate a multiple of 8 up to 168, its rounds a multiple of
 * 4 up to 24, and its suffix below 128, as in every standard function. An output in ordinary
 * memory may have up to 16 MiB. */
GEMEL_API gemel_status gemel_lsh_many_device(unsigned word_bits, unsigned digest_bits,
                                             const gemel_device_messages *messages, void *digests,
                                             void *stream);
GEMEL_API gemel_status gemel_sponge_many_device(const gemel_sponge_params *params,
                                                const gemel_device_messages *messages,
                                                void *outputs, size_t output_length, void *stream);

/* gemel_kt_update for data on the device, which hashes the leaves while the calling thread hashes
 * the final node. It returns when both are done. A buffer from gemel_kt_lend is given back. */
GEMEL_API gemel_status gemel_kt_update_device(gemel_kt_ctx *ctx, const void *data, size_t length,
                                              void *stream);

/* The rest is for bindings that have no CUDA runtime of their own. */

/* GEMEL_OK if kernels on the current device can reach the memory, else GEMEL_ERROR_GPU_POINTER. */
GEMEL_API gemel_status gemel_device_check_pointer(const void *memory);

/* A stream that neither waits for the default stream nor holds it up. */
GEMEL_API gemel_status gemel_device_stream_create(void **stream);
GEMEL_API gemel_status gemel_device_stream_wait(void *stream);
GEMEL_API gemel_status gemel_device_stream_destroy(void *stream);

#ifdef __cplusplus
}
#endif

#endif
