/* What kernels that are bound by latency need on Zen 5.
 *
 * That CPU takes two cycles for a simple vector operation while its vector scheduler is full, and
 * one otherwise. Such a kernel fills it, since instructions arrive faster than they can run. A gate
 * is a run of integer instructions that wait for a word of the state. They fill the integer
 * scheduler first, which holds back what follows until the state has caught up. Nothing reads their
 * result, and their time does not depend on the word.
 *
 * Needs:   vector.h. GATE is optional: the number of those instructions. Too few make the speed
 *          erratic, and too many slow the kernel down.
 * Defines: gate, and `now`, which has a vector computed at that point of the source. */

INLINE void gate(u8v v) {
#ifdef GATE
    __asm__ volatile("vmovd %0, %%eax; .rept %c1; test %%eax, %%eax; .endr"
                     :
                     : "v"(load_row((const uint8_t *)&v)), "n"(GATE)
                     : "eax", "cc");
#endif
    (void)v;
}

INLINE u8v now(u8v v) {
#ifndef GEMEL_SIMDE /* which has no 64-byte registers */
    __asm__ volatile("" : "+v"(v));
#endif
    return v;
}
