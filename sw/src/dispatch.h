/* Choosing a row of the kernel table. */
#ifndef GEMEL_DISPATCH_H
#define GEMEL_DISPATCH_H

#include "bytes.h"
#include "gemel.h"
#include "kernel.h"

/* In the order of gemel_cpu_feature_name. BMI is BMI1 and BMI2; AVX512 is F, VL and BW. */
enum cpu_feature { SSSE3 = 1, AVX2 = 2, BMI = 4, AVX512 = 8, GFNI = 16, NEON = 32, SHA3 = 64 };

/* The CPUs that want different kernels, in the order of gemel_cpu_model's names. Each of ARM's
 * stands for the cores that are built like it. */
enum cpu_model {
    OTHER = 1,
    INTEL = 2,
    ZEN4 = 4,
    ZEN5 = 8,
    A55 = 16,
    A72 = 32,
    N1 = 64,
    V1 = 128,
    V2 = 256,
    APPLE = 512,
    NONE = 0,
    ANY = -1
};

HIDDEN enum cpu_model gemel_detected_model(void);

struct kernel {
    const char *name;
#ifndef GEMEL_SMALL
    union {
        lsh_kernel *lsh;
        keccak_kernel *keccak;
        hight_kernel *hight[2]; /* by gemel_direction */
    } run;
    hight_cbc_kernel *cbc;
#endif
    uint16_t lanes, stack;
    uint32_t min_inputs; /* with ON_ZEN5's number in the upper half */
    int16_t cpus;
    uint8_t primitive, backend, features, constant_time;
};

HIDDEN extern const struct kernel gemel_kernels[];

/* A row's entry points. */
#ifndef GEMEL_SMALL
static inline lsh_kernel *lsh_entry(const struct kernel *row) {
    return row->run.lsh;
}
static inline keccak_kernel *keccak_entry(const struct kernel *row) {
    return row->run.keccak;
}
static inline hight_kernel *hight_entry(const struct kernel *row, gemel_direction direction) {
    return row->run.hight[direction];
}
/* NULL unless the row is CHAINED. */
static inline hight_cbc_kernel *hight_cbc_entry(const struct kernel *row) {
    return row->cbc;
}
#else
/* They stay out of the small build's table, so that a linker can drop the unused algorithms. */
static inline lsh_kernel *lsh_entry(const struct kernel *row) {
    static lsh_kernel *const entries[] = {
#define LSH(name, source, primitive, ...) [GEMEL_PRIMITIVE_##primitive] = gemel_##name,
#define KECCAK(...)
#define HIGHT(...)
#include "kernels.def"
    };
    return entries[row->primitive];
}

static inline keccak_kernel *keccak_entry(const struct kernel *row) {
    static keccak_kernel *const entries[] = {
#define LSH(...)
#define KECCAK(name, source, primitive, ...) [GEMEL_PRIMITIVE_##primitive] = gemel_##name,
#define HIGHT(...)
#include "kernels.def"
    };
    return entries[row->primitive];
}

static inline hight_kernel *hight_entry(const struct kernel *row, gemel_direction direction) {
    static hight_kernel *const entries[] = {
#define LSH(...)
#define KECCAK(...)
#define HIGHT(name, ...) gemel_##name##_encrypt, gemel_##name##_decrypt
#include "kernels.def"
    };
    return (void)row, entries[direction];
}

static inline hight_cbc_kernel *hight_cbc_entry(const struct kernel *row) {
    (void)row;
    return NULL;
}
#endif

/* A union is as large as its largest member, so these give the most lanes in the table. */
union widest_hash_kernel {
#define LSH(name, source, primitive, backend, features, lanes, ...) char name[lanes];
#define KECCAK LSH
#define HIGHT(...)
#include "kernels.def"
};

union widest_keccak_kernel {
#define LSH(...)
#define KECCAK(name, source, primitive, backend, features, lanes, ...) char name[lanes];
#define HIGHT(...)
#include "kernels.def"
};

union widest_hight_kernel {
#define LSH(...)
#define KECCAK(...)
#define HIGHT(name, source, primitive, backend, features, lanes, ...) char name[lanes];
#include "kernels.def"
};

enum {
    MAX_HASH_LANES = sizeof(union widest_hash_kernel),
    MAX_KECCAK_LANES = sizeof(union widest_keccak_kernel),
    MAX_HIGHT_LANES = sizeof(union widest_hight_kernel)
};

/* What a `backend` argument asked for: the fastest kernels, a back end, or one kernel. */
typedef uint8_t backend_choice;

/* Succeeds only if the choice has a kernel for the primitive that runs here. */
HIDDEN gemel_status gemel_choose(const char *backend, gemel_primitive primitive,
                                 backend_choice *choice);

/* The fastest kernel of a choice for that many inputs; its narrowest if all want more. */
HIDDEN const struct kernel *gemel_pick(backend_choice choice, gemel_primitive primitive,
                                       size_t inputs);

/* The number of the kernel for one message. */
HIDDEN gemel_status gemel_choose_single(const char *backend, gemel_primitive primitive,
                                        uint8_t *kernel);

static inline unsigned primitive_word_bytes(unsigned primitive) {
    static const uint8_t bytes[] = {4, 8, 1, 1, 2, 4, 8};
    return bytes[primitive];
}

#endif
