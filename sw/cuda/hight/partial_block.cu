/* The partial block at either end of a CTR update. */
#include "../../simd/shared/tuning.h"
#include "../launch.h"

INLINE void xor_byte(const uint8_t *in, uint8_t *out, uint64_t pad, unsigned i) {
    out[i] = in[i] ^ (uint8_t)(pad >> 8 * i);
}

#ifdef __CUDACC__
static __global__ void ctr_partial_block(const uint8_t *in, uint8_t *out, uint64_t pad) {
    xor_byte(in, out, pad, threadIdx.x);
}
#endif

cudaError_t gemel_launch_partial_block(const uint8_t *in, uint8_t *out, unsigned length,
                                       uint64_t pad, cudaStream_t stream) {
#ifdef __CUDACC__
    void *arguments[] = {&in, &out, &pad};
    return cudaLaunchKernel(ctr_partial_block, 1, length, arguments, 0, stream);
#else
    (void)stream;
    for (unsigned i = 0; i < length; i++)
        xor_byte(in, out, pad, i);
    return cudaSuccess;
#endif
}

/* All kernels are built for the same architectures, so the smallest answers for them. */
cudaError_t gemel_find_code_for_device(void) {
    struct cudaFuncAttributes attributes;
#ifdef __CUDACC__
    return cudaFuncGetAttributes(&attributes, ctr_partial_block);
#else
    return cudaFuncGetAttributes(&attributes, NULL);
#endif
}
