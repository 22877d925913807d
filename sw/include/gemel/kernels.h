/* The table of kernels: what is in it, what this machine picks from it, and running one row. */
#ifndef GEMEL_KERNELS_H
#define GEMEL_KERNELS_H

#include "base.h"
#include "hight.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gemel_primitive {
    GEMEL_PRIMITIVE_LSH256 = 0,
    GEMEL_PRIMITIVE_LSH512 = 1,
    GEMEL_PRIMITIVE_HIGHT = 2,
    GEMEL_PRIMITIVE_KECCAK200 = 3,
    GEMEL_PRIMITIVE_KECCAK400 = 4,
    GEMEL_PRIMITIVE_KECCAK800 = 5,
    GEMEL_PRIMITIVE_KECCAK1600 = 6
} gemel_primitive;

/* "lsh256", "lsh512", "hight", "keccak200" and so on; NULL past the last. */
GEMEL_API const char *gemel_primitive_name(gemel_primitive primitive);

/* A bit for each feature that a kernel may need and that both CPU and OS support. */
GEMEL_API uint32_t gemel_cpu_features(void);

/* The name of feature 1 << bit; NULL past the last. */
GEMEL_API const char *gemel_cpu_feature_name(unsigned bit);

/* The kind of CPU that kernels are chosen for, such as "zen5" or "neoverse-v2"; "other" for one
 * that this release does not know. The names may change between releases. */
GEMEL_API const char *gemel_cpu_model(void);

/* The back ends of this build, whether or not this machine runs them; NULL past the last. */
GEMEL_API const char *gemel_backend_name(size_t index);

/* GEMEL_OK if the back end can compute the primitive here, or else the reason why not. */
GEMEL_API gemel_status gemel_backend_check(const char *backend, gemel_primitive primitive);

typedef struct gemel_kernel_info {
    const char *name;
    const char *backend; /* the one it belongs to; others may borrow it */
    uint32_t primitive;  /* a gemel_primitive */
    uint32_t features;   /* the bits of gemel_cpu_features() that it needs */
    uint32_t lanes;      /* messages, states or blocks that it works on at once */
    uint32_t min_inputs; /* with fewer of those than this, a narrower kernel is faster */
    uint32_t constant_time;
    uint32_t runnable; /* on this machine */
    uint32_t reserved[8];
} gemel_kernel_info;

/* Kernels are numbered from 0. Numbers and names may differ between builds and releases.
 * For tests and benchmarks, a kernel's name is accepted as a `backend`; a hash kernel with several
 * lanes then serves only the _many calls. */
GEMEL_API size_t gemel_kernel_count(void);
GEMEL_API gemel_status gemel_kernel_get_info(size_t kernel, gemel_kernel_info *info);

/* The kernel that a back end uses for `inputs` independent messages, states or blocks: pass 1 for a
 * single stream and SIZE_MAX for bulk work. */
GEMEL_API gemel_status gemel_kernel_select(gemel_primitive primitive, size_t inputs,
                                           const char *backend, size_t *kernel);

/* These run exactly that kernel, on every lane, and never another. Buffers hold `lanes` plain
 * values one after another, in the byte order of golden.h. */

/* Compresses one block into each chaining value. */
GEMEL_API gemel_status gemel_kernel_run_lsh(size_t kernel, void *cvs, const void *blocks);

/* Permutes each state; rounds goes from 1 to that of Keccak-f. */
GEMEL_API gemel_status gemel_kernel_run_keccak(size_t kernel, void *states, unsigned rounds);

/* Encrypts or decrypts each block in place, under one 16-byte key. */
GEMEL_API gemel_status gemel_kernel_run_hight(size_t kernel, gemel_direction direction,
                                              const void *key, void *blocks);

#ifdef __cplusplus
}
#endif

#endif
