/* What tuned kernels ask of the compiler.
 *
 * Needs:   nothing. TARGET is optional: it names the instruction set that the functions may use,
 *          so no file needs flags of its own. So are KEEP_SOURCE_ORDER and KEEP_STATEMENTS.
 * Defines: KERNEL, INLINE, UNROLL and UNROLL_ON_GPU. */
#ifndef GEMEL_TUNING_H
#define GEMEL_TUNING_H

/* GCC's scheduling costs some kernels spills, or a few percent on CPUs that reorder anyway. */
#if defined(KEEP_SOURCE_ORDER) && defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#ifdef __x86_64__
#pragma GCC optimize("no-schedule-insns2")
#else
#pragma GCC optimize("no-schedule-insns")
#endif
#endif

/* These passes regroup XORs and move them to where they are used. That parts rotations from the
 * instructions that hide them, and keeps more values alive than there are registers. */
#if defined(KEEP_STATEMENTS) && defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#pragma GCC optimize("no-tree-reassoc", "no-tree-ter")
#endif

#include "bytes.h"
#include "kernel.h"

#if defined(TARGET) && defined(__clang__) && defined(__x86_64__) && VECTOR_BYTES > 16
/* Otherwise Clang spills wide vectors to a stack that it has not aligned, across cache lines. */
#define KERNEL __attribute__((target(TARGET), force_align_arg_pointer))
#elif defined(TARGET)
#define KERNEL __attribute__((target(TARGET)))
#else
#define KERNEL
#endif

/* Kernels are written as loops over arrays, with shuffles worked out from the standard's tables.
 * Inlined and unrolled, the arrays become registers and the shuffles become constants. The
 * sanitized build does without, as it would take minutes to compile. */
#if defined(__CUDACC__)
#define INLINE static __device__ __forceinline__
#define UNROLL _Pragma("unroll")
#elif !defined(__GNUC__) || !defined(__OPTIMIZE__) || defined(GEMEL_ROLLED)
#define INLINE static inline KERNEL
#define UNROLL
#elif defined(__clang__)
#define INLINE static inline __attribute__((always_inline)) KERNEL
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define INLINE static inline __attribute__((always_inline)) KERNEL
#define UNROLL _Pragma("GCC unroll 64")
#endif

#ifdef __CUDACC__
#define UNROLL_ON_GPU UNROLL
#else
#define UNROLL_ON_GPU
#endif

#endif
