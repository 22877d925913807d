#include "dispatch.h"

#include "gpu.h"

/* Firmware does without an environment or atomics, and C11 lets any compiler lack atomics. */
#if __STDC_HOSTED__ && !defined(GEMEL_SMALL)
#define HAS_ENVIRONMENT
#include <stdlib.h>
#ifndef __STDC_NO_ATOMICS__
#define HAS_ATOMICS
#include <stdatomic.h>
#endif
#endif

enum backend_id {
#define BACKEND(id, ...) BACKEND_##id,
#include "backends.def"
    BACKEND_COUNT
};

static const struct backend {
    const char *name;
    uint32_t features, members;
    enum { GENERAL, HIGHT_ONLY, GPU } kind;
} backends[] = {
#define FROM(id) (UINT32_C(1) << BACKEND_##id)
#define BACKEND(id, name, features, kind, borrows)                                                 \
    {name, features, UINT32_C(1) << BACKEND_##id | (borrows), kind},
#include "backends.def"
};

const struct kernel gemel_kernels[] = {
#define ON_ZEN5(inputs) | (inputs) << 16
#define ROW(source, primitive, backend, features, lanes, min_inputs, constant_time, cpus, stack)   \
    lanes, stack, min_inputs, cpus, GEMEL_PRIMITIVE_##primitive, BACKEND_##backend, features,      \
        constant_time
#ifdef GEMEL_SMALL
#define LSH(name, ...) {#name, ROW(__VA_ARGS__)},
#define KECCAK(name, ...) {#name, ROW(__VA_ARGS__)},
#define HIGHT(name, ...) {#name, ROW(__VA_ARGS__)},
#else
#define LSH(name, ...) {#name, {.lsh = gemel_##name}, NULL, ROW(__VA_ARGS__)},
#define KECCAK(name, ...) {#name, {.keccak = gemel_##name}, NULL, ROW(__VA_ARGS__)},
#define BOTH_WAYS(name) .hight = {gemel_##name##_encrypt, gemel_##name##_decrypt}
#define HIGHT(name, ...) {#name, {BOTH_WAYS(name)}, NULL, ROW(__VA_ARGS__)},
#define CHAINED(name, ...) {#name, {BOTH_WAYS(name)}, gemel_##name##_cbc, ROW(__VA_ARGS__)},
#endif
#include "kernels.def"
};

enum {
    KERNEL_COUNT = sizeof gemel_kernels / sizeof *gemel_kernels,
    PRIMITIVE_COUNT = GEMEL_PRIMITIVE_KECCAK1600 + 1,
    /* A backend_choice is a backend_id or one of these. */
    FASTEST = BACKEND_COUNT,
    FIRST_KERNEL,
    UNKNOWN = FIRST_KERNEL + KERNEL_COUNT
};

static bool runs_here(uint32_t features) {
    return !(features & ~gemel_cpu_features());
}

static int folded(char c) {
    return c == '_' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool same_name(const char *a, const char *b) {
    for (; *a == *b || folded(*a) == folded(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

static backend_choice look_up(const char *name) {
    if (!name || !*name)
        return FASTEST;
    for (backend_choice i = 0; i < BACKEND_COUNT; i++)
        if (folded(*name) == *backends[i].name && same_name(name, backends[i].name))
            return i;
    for (backend_choice i = 0; i < KERNEL_COUNT; i++)
        if (same_name(name, gemel_kernels[i].name))
            return (backend_choice)(FIRST_KERNEL + i);
    return UNKNOWN;
}

static unsigned fewest_inputs(const struct kernel *k, enum cpu_model model) {
    return model == ZEN5 && k->min_inputs >> 16 ? k->min_inputs >> 16 : k->min_inputs & 0xffff;
}

/* The table lists each primitive's kernels fastest first. */
static const struct kernel *search(backend_choice choice, gemel_primitive primitive,
                                   size_t inputs) {
    if (choice >= FIRST_KERNEL)
        return &gemel_kernels[choice - FIRST_KERNEL];
    uint32_t missing = ~gemel_cpu_features();
    enum cpu_model model = gemel_detected_model();
    const struct kernel *narrowest = NULL;
    for (const struct kernel *k = gemel_kernels; k < gemel_kernels + KERNEL_COUNT; k++) {
        if (k->primitive != primitive || k->features & missing || !(k->cpus & model))
            continue;
        if (choice == FASTEST ? !k->constant_time : !(backends[choice].members >> k->backend & 1))
            continue;
        if (fewest_inputs(k, model) <= inputs)
            return k;
        narrowest = k;
    }
    return narrowest;
}

/* Short messages notice the search, so its answers are kept. A memo holds its value plus 1, and
 * threads that race to fill one store the same. */
#ifdef HAS_ATOMICS
typedef atomic_uchar memo;
static unsigned recall(memo *m) {
    return atomic_load_explicit(m, memory_order_relaxed);
}

static unsigned keep(memo *m, size_t value) {
    atomic_store_explicit(m, (unsigned char)(value + 1), memory_order_relaxed);
    return (unsigned)value;
}
#else
typedef unsigned char memo;
static unsigned recall(memo *m) {
    return (void)m, 0;
}
static unsigned keep(memo *m, size_t value) {
    return (void)m, (unsigned)value;
}
#endif

static const char *environment_backend(void) {
#ifdef HAS_ENVIRONMENT
    return getenv("GEMEL_BACKEND");
#else
    return NULL;
#endif
}

static backend_choice requested(const char *backend) {
    static memo from_environment;
    if (backend && *backend)
        return look_up(backend);
    unsigned known = recall(&from_environment);
    return (backend_choice)(known ? known - 1
                                  : keep(&from_environment, look_up(environment_backend())));
}

NEVER_INLINE const struct kernel *search_and_keep(backend_choice choice, gemel_primitive primitive,
                                                  size_t inputs, memo *m) {
    return &gemel_kernels[keep(m, (size_t)(search(choice, primitive, inputs) - gemel_kernels))];
}

const struct kernel *gemel_pick(backend_choice choice, gemel_primitive primitive, size_t inputs) {
    /* No default kernel asks for more inputs than the widest has lanes. */
    static memo for_one_input[UNKNOWN][PRIMITIVE_COUNT],
        by_default[PRIMITIVE_COUNT][MAX_HIGHT_LANES + 1];
    if (MAX_HIGHT_LANES == 1 || (inputs > 1 && choice != FASTEST))
        return search(choice, primitive, inputs);
    memo *m = inputs > 1 ? &by_default[primitive][smaller(inputs, MAX_HIGHT_LANES)]
                         : &for_one_input[choice][primitive];
    unsigned known = recall(m);
    return known ? &gemel_kernels[known - 1]
                 : search_and_keep(choice, primitive, larger(inputs, 1), m);
}

#ifdef GEMEL_CUDA
enum gpu_method gemel_gpu_method(backend_choice choice) {
    bool on_gpu = choice < BACKEND_COUNT && backends[choice].kind == GPU;
    return on_gpu ? (enum gpu_method)(choice - BACKEND_CUDA) : NO_GPU;
}
#endif

static gemel_status check(backend_choice choice, gemel_primitive primitive) {
    if (choice == FASTEST)
        return GEMEL_OK;
    if (choice == UNKNOWN)
        return GEMEL_ERROR_BACKEND_UNKNOWN;
    bool offers;
    uint32_t features;
    if (choice < BACKEND_COUNT) {
        offers = backends[choice].kind == GENERAL || primitive == GEMEL_PRIMITIVE_HIGHT;
        features = backends[choice].features;
    } else {
        offers = gemel_kernels[choice - FIRST_KERNEL].primitive == primitive;
        features = gemel_kernels[choice - FIRST_KERNEL].features;
    }
    if (!runs_here(features))
        return GEMEL_ERROR_BACKEND_CPU;
    if (!offers)
        return GEMEL_ERROR_BACKEND_ALGORITHM;
    return gemel_gpu_method(choice) == NO_GPU ? GEMEL_OK : gemel_gpu_available();
}

gemel_status gemel_choose(const char *backend, gemel_primitive primitive, backend_choice *choice) {
    bool per_call = backend && *backend;
    *choice = requested(backend);
    gemel_status status = check(*choice, primitive);
    /* GEMEL_BACKEND=table is about HIGHT, and must not stop the process from hashing. */
    if (status == GEMEL_ERROR_BACKEND_ALGORITHM && !per_call) {
        *choice = FASTEST;
        return GEMEL_OK;
    }
    return status;
}

static memo single_by_default[PRIMITIVE_COUNT];

NEVER_INLINE gemel_status choose_single(const char *backend, gemel_primitive primitive,
                                        uint8_t *kernel) {
    static memo checked[UNKNOWN + 1][PRIMITIVE_COUNT];
    backend_choice asked = requested(backend), choice;
    unsigned known = recall(&checked[asked][primitive]);
    if (known) {
        *kernel = (uint8_t)(known - 1);
        if (!backend)
            keep(&single_by_default[primitive], *kernel);
        return GEMEL_OK;
    }
    gemel_status status = gemel_choose(backend, primitive, &choice);
    if (status)
        return status;
    const struct kernel *picked = gemel_pick(choice, primitive, 1);
    if (picked->lanes > 1)
        return GEMEL_ERROR_BACKEND_ALGORITHM;
    *kernel = (uint8_t)(picked - gemel_kernels);
    if (choice == asked)
        keep(&checked[asked][primitive], *kernel);
    return GEMEL_OK;
}

/* The default's answer comes before any register is saved. */
gemel_status gemel_choose_single(const char *backend, gemel_primitive primitive, uint8_t *kernel) {
    unsigned known = backend ? 0 : recall(&single_by_default[primitive]);
    if (!known)
        return choose_single(backend, primitive, kernel);
    *kernel = (uint8_t)(known - 1);
    return GEMEL_OK;
}

const char *gemel_primitive_name(gemel_primitive primitive) {
    static const char *const names[PRIMITIVE_COUNT] = {
        "lsh256", "lsh512", "hight", "keccak200", "keccak400", "keccak800", "keccak1600"};
    return (unsigned)primitive < PRIMITIVE_COUNT ? names[primitive] : NULL;
}

const char *gemel_backend_name(size_t index) {
    return index < BACKEND_COUNT ? backends[index].name : NULL;
}

gemel_status gemel_backend_check(const char *backend, gemel_primitive primitive) {
    size_t kernel;
    return gemel_kernel_select(primitive, 1, backend, &kernel);
}

size_t gemel_kernel_count(void) {
    return KERNEL_COUNT;
}

gemel_status gemel_kernel_get_info(size_t kernel, gemel_kernel_info *info) {
    if (!info)
        return GEMEL_ERROR_NULL;
    if (kernel >= KERNEL_COUNT)
        return GEMEL_ERROR_PARAMETER;
    const struct kernel *k = &gemel_kernels[kernel];
    *info = (gemel_kernel_info){.name = k->name,
                                .backend = backends[k->backend].name,
                                .primitive = k->primitive,
                                .features = k->features,
                                .lanes = k->lanes,
                                .min_inputs = fewest_inputs(k, gemel_detected_model()),
                                .constant_time = k->constant_time,
                                .runnable = runs_here(k->features)};
    return GEMEL_OK;
}

gemel_status gemel_kernel_select(gemel_primitive primitive, size_t inputs, const char *backend,
                                 size_t *kernel) {
    if (!kernel)
        return GEMEL_ERROR_NULL;
    if ((unsigned)primitive >= PRIMITIVE_COUNT)
        return GEMEL_ERROR_PARAMETER;
    backend_choice choice;
    gemel_status status = gemel_choose(backend, primitive, &choice);
    if (!status)
        *kernel = (size_t)(gemel_pick(choice, primitive, inputs) - gemel_kernels);
    return status;
}
