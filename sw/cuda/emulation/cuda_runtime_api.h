/* The few calls of the CUDA runtime that Gemel makes, on host memory and at once, so that all but
 * the launch itself is tested without a GPU. */
#ifndef GEMEL_CUDA_EMULATION_H
#define GEMEL_CUDA_EMULATION_H

#include "gemel/base.h"

#define CUDA_IS_EMULATED 1

typedef enum {
    cudaSuccess,
    cudaErrorMemoryAllocation,
    cudaErrorInitializationError,
    cudaErrorStubLibrary,
    cudaErrorInsufficientDriver,
    cudaErrorCallRequiresNewerDriver,
    cudaErrorDevicesUnavailable,
    cudaErrorNoDevice,
    cudaErrorNoKernelImageForDevice,
    cudaErrorInvalidDeviceFunction,
    cudaErrorJitCompilerNotFound,
    cudaErrorUnsupportedPtxVersion,
    cudaErrorSystemDriverMismatch,
    cudaErrorCompatNotSupportedOnDevice
} cudaError_t;

typedef void *cudaStream_t;
#define cudaStreamLegacy NULL
enum { cudaStreamNonBlocking = 1 };
enum cudaMemcpyKind { cudaMemcpyDefault };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice };

struct cudaPointerAttributes {
    enum cudaMemoryType type;
    int device;
};

struct cudaDeviceProp {
    char name[256];
};

struct cudaFuncAttributes {
    int binaryVersion;
};

/* What the tests set, to make the calls fail, and what they look at afterwards. */
extern struct emulated_gpu {
    cudaError_t lack_of_code;
    int allocations_left; /* negative for no limit */
    int live_allocations;
} gemel_emulated_gpu;

/* Exported, so that Python's tests can make arrays on either of two devices. */
GEMEL_API cudaError_t cudaSetDevice(int device);
GEMEL_API cudaError_t cudaMalloc(void **memory, size_t size);
GEMEL_API cudaError_t cudaFree(void *memory);

cudaError_t cudaGetDevice(int *device);
cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel);
cudaError_t cudaMallocHost(void **memory, size_t size);
cudaError_t cudaFreeHost(void *memory);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *memory);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream);

#endif
