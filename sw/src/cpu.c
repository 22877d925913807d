/* What the CPU can run and the operating system will save. */
#include "dispatch.h"

const char *gemel_cpu_feature_name(unsigned bit) {
    static const char *const names[] = {"ssse3", "avx2", "bmi", "avx512", "gfni", "neon", "sha3"};
    return bit < sizeof names / sizeof *names ? names[bit] : NULL;
}

#if GEMEL_X86
#include <cpuid.h>

static bool all(unsigned value, unsigned bits) {
    return (value & bits) == bits;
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

static uint32_t detect(void) {
    return NEON | (getauxval(AT_HWCAP) & HWCAP_SHA3 ? SHA3 : 0);
}
#elif GEMEL_AARCH64 && defined(__ARM_FEATURE_SHA3)
static uint32_t detect(void) {
    return NEON | SHA3;
}
#elif GEMEL_AARCH64
static uint32_t detect(void) {
    return NEON;
}
#endif

#if GEMEL_X86 || GEMEL_AARCH64
#include <stdatomic.h>

uint32_t gemel_cpu_features(void) {
    const uint32_t detected = UINT32_C(1) << 31;
    static _Atomic uint32_t cache;
    uint32_t features = atomic_load_explicit(&cache, memory_order_relaxed);
    if (!features) {
        features = detect() | detected;
        atomic_store_explicit(&cache, features, memory_order_relaxed);
    }
    return features & ~detected;
}
#else
uint32_t gemel_cpu_features(void) {
    return 0;
}
#endif
