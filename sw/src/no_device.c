/* The calls of gemel/device.h, in a build without sw/cuda. */
#include "gemel/device.h"

#ifndef GEMEL_CUDA
gemel_status gemel_lsh_many_device(unsigned word_bits, unsigned digest_bits,
                                   const gemel_device_messages *messages, void *digests,
                                   void *stream) {
    (void)word_bits, (void)digest_bits, (void)messages, (void)digests, (void)stream;
    return GEMEL_ERROR_BACKEND_UNKNOWN;
}

gemel_status gemel_sponge_many_device(const gemel_sponge_params *params,
                                      const gemel_device_messages *messages, void *outputs,
                                      size_t output_length, void *stream) {
    (void)params, (void)messages, (void)outputs, (void)output_length, (void)stream;
    return GEMEL_ERROR_BACKEND_UNKNOWN;
}

gemel_status gemel_kt_update_device(gemel_kt_ctx *ctx, const void *data, size_t length,
                                    void *stream) {
    (void)ctx, (void)data, (void)length, (void)stream;
    return GEMEL_ERROR_BACKEND_UNKNOWN;
}

gemel_status gemel_device_check_pointer(const void *memory) {
    (void)memory;
    return GEMEL_ERROR_BACKEND_UNKNOWN;
}

gemel_status gemel_device_stream_create(void **stream) {
    (void)stream;
    return GEMEL_ERROR_BACKEND_UNKNOWN;
}

gemel_status gemel_device_stream_wait(void *stream) {
    (void)stream;
    return GEMEL_ERROR_BACKEND_UNKNOWN;
}

gemel_status gemel_device_stream_destroy(void *stream) {
    (void)stream;
    return GEMEL_ERROR_BACKEND_UNKNOWN;
}
#endif
