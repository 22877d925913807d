/* What the CPU can run and the operating system will save, and which kind of CPU it is. */
#include "dispatch.h"

#if GEMEL_X86 || GEMEL_AARCH64
#include <stdatomic.h>
#endif

const char *gemel_cpu_feature_name(unsigned bit) {
    static const char *const names[] = {"ssse3", "avx2", "bmi", "avx512", "gfni", "neon", "sha3"};
    return bit < sizeof names / sizeof *names ? names[bit] : NULL;
}

#if GEMEL_X86
#include <cpuid.h>

static bool all(unsigned value, unsigned bits) {
    return (value & bits) == bits;
}

static enum cpu_model identify(void) {
    unsigned a, b, c, d, vendor;
    __cpuid(0, a, vendor, c, d);
    __cpuid(1, a, b, c, d);
    if (vendor == signature_INTEL_ebx)
        return INTEL;
    unsigned family = (a >> 8 & 0xf) + (a >> 20 & 0xff);
    /* Zen 3 shares Zen 4's family, but not the AVX-512 kernels that the difference is about. */
    return vendor != signature_AMD_ebx ? OTHER
           : family == 0x19            ? ZEN4
           : family == 0x1a            ? ZEN5
                                       : OTHER;
}

static uint32_t detect(void) {
    enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };
    unsigned a, b, c, d, saved = 0;
    __cpuid(1, a, b, c, d);
    uint32_t features = c & bit_SSSE3 ? SSSE3 : 0;
    if (all(c, bit_OSXSAVE | bit_AVX))
        __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d))
        return features;
    features |= all(b, bit_BMI | bit_BMI2) ? BMI : 0;
    features |= c & bit_GFNI ? GFNI : 0;
    if (all(saved, SAVES_YMM) && b & bit_AVX2)
        features |= AVX2;
    if (all(saved, SAVES_ZMM) && all(b, bit_AVX2 | bit_AVX512F | bit_AVX512VL | bit_AVX512BW))
        features |= AVX512;
#ifdef GEMEL_SIMDE
    if (features & AVX2)
        features |= AVX512 | GFNI;
#endif
    return features;
}
#elif GEMEL_AARCH64 && defined(__linux__)
#include <sys/auxv.h>

/* Linux answers for this privileged register, with that of the core that the thread is on. */
static enum cpu_model identify(void) {
    enum { BY_ARM = 0x41, BY_APPLE = 0x61 };
    static const struct {
        uint16_t part, model;
    } cores[] = {
        {0xd03, A55}, {0xd05, A55}, {0xd46, A55}, {0xd80, A55}, /* A53, A55, A510, A520 */
        {0xd07, A72}, {0xd08, A72},                             /* A57, A72 */
        {0xd0b, N1},  {0xd0c, N1},  {0xd0d, N1},  {0xd41, N1},  /* A76, N1, A77, A78 */
        {0xd40, V1},  {0xd44, V1},                              /* V1, X1 */
        {0xd4f, V2},  {0xd4e, V2},                              /* V2, X3 */
    };
    if (!(getauxval(AT_HWCAP) & HWCAP_CPUID))
        return OTHER;
    uint64_t midr;
    __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
    unsigned maker = midr >> 24 & 0xff, part = midr >> 4 & 0xfff;
    for (size_t i = 0; i < sizeof cores / sizeof *cores; i++)
        if (maker == BY_ARM && part == cores[i].part)
            return cores[i].model;
    return maker == BY_APPLE ? APPLE : OTHER;
}

static uint32_t detect(void) {
    return NEON | (getauxval(AT_HWCAP) & HWCAP_SHA3 ? SHA3 : 0);
}
#elif GEMEL_AARCH64
static enum cpu_model identify(void) {
#ifdef __APPLE__
    return APPLE;
#else
    return OTHER;
#endif
}

static uint32_t detect(void) {
#ifdef __ARM_FEATURE_SHA3
    return NEON | SHA3;
#else
    return NEON;
#endif
}
#endif

enum { MODEL_SHIFT = 16 };

/* The features, with the model above them. */
static uint32_t description(void) {
#if GEMEL_X86 || GEMEL_AARCH64
    static _Atomic uint32_t cache;
    uint32_t known = atomic_load_explicit(&cache, memory_order_relaxed);
    if (!known) {
        /* Cores may differ, so the first thread's answer is everyone's. */
        uint32_t found = detect() | (uint32_t)identify() << MODEL_SHIFT;
        if (atomic_compare_exchange_strong(&cache, &known, found))
            known = found;
    }
    return known;
#else
    return (uint32_t)OTHER << MODEL_SHIFT;
#endif
}

uint32_t gemel_cpu_features(void) {
    return description() & ((UINT32_C(1) << MODEL_SHIFT) - 1);
}

enum cpu_model gemel_detected_model(void) {
    return (enum cpu_model)(description() >> MODEL_SHIFT);
}

const char *gemel_cpu_model(void) {
    static const char *const names[] = {"other",       "intel",      "zen4",        "zen5",
                                        "cortex-a55",  "cortex-a72", "neoverse-n1", "neoverse-v1",
                                        "neoverse-v2", "apple"};
    size_t i = 0;
    while (!(gemel_detected_model() >> i & 1))
        i++;
    return names[i];
}
