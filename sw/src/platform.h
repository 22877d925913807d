/* Which kernels this build has. GEMEL_SMALL keeps one for each primitive; GEMEL_PORTABLE, or a
 * freestanding compiler, leaves out all SIMD. Every file compiles for every CPU, to nothing if its
 * kernel is for another, so one list of sources serves all builds. */
#ifndef GEMEL_PLATFORM_H
#define GEMEL_PLATFORM_H

typedef int iso_c_forbids_an_empty_file;

#if defined(GEMEL_SMALL) && defined(GEMEL_CUDA)
#error "GEMEL_SMALL has no GPU back ends"
#endif

#if !defined(GEMEL_SMALL) && !defined(GEMEL_PORTABLE) && __STDC_HOSTED__ && defined(__GNUC__)
#if defined(__x86_64__)
#define GEMEL_X86 1
#elif defined(__AARCH64EL__)
#define GEMEL_AARCH64 1
#endif
#endif

/* On 64-bit Windows, GCC spills AVX registers with aligned moves to a stack that it has not
 * aligned. These macros make the assembler write the unaligned moves, which are as fast. */
#if defined(_WIN64) && defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
__asm__(".ifndef .Lgemel_unaligned_moves\n"
        ".set .Lgemel_unaligned_moves, 1\n"
        ".macro vmovaps operands:vararg; vmovups \\operands; .endm\n"
        ".macro vmovapd operands:vararg; vmovupd \\operands; .endm\n"
        ".macro vmovdqa operands:vararg; vmovdqu \\operands; .endm\n"
        ".macro vmovdqa32 operands:vararg; vmovdqu32 \\operands; .endm\n"
        ".macro vmovdqa64 operands:vararg; vmovdqu64 \\operands; .endm\n"
        ".endif");
#endif

#if defined(__SIZEOF_POINTER__) && __SIZEOF_POINTER__ < 8
#define GEMEL_32_BIT 1
#endif

#endif
