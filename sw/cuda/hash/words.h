/* A `word` of WORD_BITS in a GPU thread's registers, for the templates of sw/simd/shared. */

#if WORD_BITS == 32
typedef uint32_t word;
#else
typedef uint64_t word;
#endif

/* A funnel shift for each 32 bits. The compiler would take many rotations apart into two shifts. */
INLINE word rotl(word x, unsigned n) {
#ifndef __CUDACC__
    return x << n | x >> (WORD_BITS - n) % WORD_BITS;
#elif WORD_BITS == 32
    return __funnelshift_l(x, x, n);
#else
    uint32_t low = (uint32_t)(n < 32 ? x : x >> 32), high = (uint32_t)(n < 32 ? x >> 32 : x);
    return (word)__funnelshift_l(low, high, n) << 32 | __funnelshift_l(high, low, n);
#endif
}

/* Names the primitive's arguments in the PTX, so that the proof can take the padding and the rounds
 * apart. It costs no instruction. */
INLINE void mark_arguments(word words[], unsigned count) {
#ifdef __CUDACC__
    UNROLL for (unsigned i = 0; i < count; i++) {
#if WORD_BITS == 32
        asm volatile("// cut.b32 %0;" : "+r"(words[i]));
#else
        asm volatile("// cut.b64 %0;" : "+l"(words[i]));
#endif
    }
#else
    (void)words, (void)count;
#endif
}
