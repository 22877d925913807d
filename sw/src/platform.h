/* Which kernels this build has. GEMEL_PORTABLE, or a freestanding compiler, leaves out all SIMD. */
#ifndef GEMEL_PLATFORM_H
#define GEMEL_PLATFORM_H

#if !defined(GEMEL_PORTABLE) && __STDC_HOSTED__ && defined(__GNUC__)
#if defined(__x86_64__)
#define GEMEL_X86 1
#elif defined(__AARCH64EL__)
#define GEMEL_AARCH64 1
#endif
#endif

#if defined(__SIZEOF_POINTER__) && __SIZEOF_POINTER__ < 8
#define GEMEL_32_BIT 1
#endif

#endif
