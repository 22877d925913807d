#include "scrub.h"

#include "dispatch.h"

/* The deepest chain of frames between a public call and a kernel, with the red zone and the
 * alignment below that. Unoptimised code keeps every value on the stack. sw/tests/c/secrets.c
 * checks these figures, and those of the kernel table. */
#if !defined(__OPTIMIZE__) || defined(GEMEL_ROLLED)
enum { LIBRARY_STACK = 16384 };
#elif defined(GEMEL_SMALL) && GEMEL_32_BIT
enum { LIBRARY_STACK = 288 };
#else
enum { LIBRARY_STACK = 640 };
#endif

#ifdef __has_attribute
#define HAS(attribute) __has_attribute(attribute)
#else
#define HAS(attribute) 0
#endif

#if HAS(zero_call_used_regs) && (defined(__x86_64__) || defined(__aarch64__))
#define CLEARS(registers) __attribute__((zero_call_used_regs(registers)))
#else
#define CLEARS(registers)
#endif

#if HAS(no_stack_protector)
#define WITHOUT_CANARY __attribute__((no_stack_protector))
#else
#define WITHOUT_CANARY
#endif

#if GEMEL_X86 || (defined(__x86_64__) && defined(__linux__) && defined(__GNUC__))
/* The attribute knows only the vector registers of the build's own instruction set, and would also
 * spend time on the x87's. The C library's memcpy uses the widest that the CPU has. */
#define FOR_EACH(numbers, instruction) ".irp i," numbers "\n" instruction "\n.endr"
#define LOW_SIXTEEN "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define HIGH_SIXTEEN "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
#define LOW_REGISTERS                                                                              \
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",       \
        "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"
#define HIGH_REGISTERS                                                                             \
    "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",      \
        "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31"

__attribute__((target("avx512vl"))) static void clear_high_registers(void) {
    __asm__ volatile(FOR_EACH(HIGH_SIXTEEN, "vpxord %%xmm\\i, %%xmm\\i, %%xmm\\i")
                     :
                     :
                     : HIGH_REGISTERS);
}

NEVER_INLINE CLEARS("all-gpr") void clear_registers(void) {
#if GEMEL_X86 && !defined(GEMEL_SIMDE)
    uint32_t features = gemel_cpu_features();
#else /* that call then says what the kernels may use, and not what the CPU has */
    uint32_t features = (__builtin_cpu_supports("avx512vl") ? AVX512 : 0) |
                        (__builtin_cpu_supports("avx2") ? AVX2 : 0);
#endif
    if (features & AVX512)
        clear_high_registers();
    if (features & AVX2)
        __asm__ volatile("vzeroupper" : : : LOW_REGISTERS);
    __asm__ volatile(FOR_EACH(LOW_SIXTEEN, "xorps %%xmm\\i, %%xmm\\i") : : : LOW_REGISTERS);
}
#else
NEVER_INLINE CLEARS("all") void clear_registers(void) {
#ifdef __GNUC__
    __asm__ volatile(""); /* or the call would be dropped */
#endif
}
#endif

/* A canary would come with padding. The registers are cleared here too, since Clang pads the next
 * frame by pushing one. A single array would be zeroed by a slow string instruction. */
NOT_INLINED WITHOUT_CANARY CLEARS("all-gpr") void gemel_scrub_top(void) {
    volatile uintptr_t top[8] = {0}, next[8] = {0};
    (void)top, (void)next;
}

NOT_INLINED void gemel_scrub(size_t kernel_stack) {
#ifdef __GNUC__
    size_t depth = LIBRARY_STACK + kernel_stack;
    wipe(__builtin_alloca(depth), depth);
#else
    uint8_t frames[2 * LIBRARY_STACK];
    (void)kernel_stack;
    wipe(frames, sizeof frames);
#endif
    clear_registers();
}
