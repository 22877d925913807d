// void keccak_x2(uint64_t lanes[25][2]): Keccak-f[1600] on two interleaved states, with SSE2.
// -D BUG plants a bug that leaves the result right: it overwrites the caller's rbx.
#ifdef BUG
#define ROUND_CONSTANT %rbx
#else
#define ROUND_CONSTANT %rax
#endif

.macro rotate register, places
    movdqa  \register, %xmm15
    psllq   $\places, \register
    psrlq   $64 - \places, %xmm15
    por     %xmm15, \register
.endm

// Theta's effect on one column, and then rho and pi, from the state to the stack.
.macro column x, before, after, offsets:vararg
    movdqa  \after, %xmm5
    rotate  %xmm5, 1
    pxor    \before, %xmm5
    .set y, 0
    .irp offset, \offsets
        movdqu  16 * (\x + 5 * y)(%rdi), %xmm6
        pxor    %xmm5, %xmm6
        rotate  %xmm6, \offset
        movdqa  %xmm6, 16 * (y + 5 * ((2 * \x + 3 * y) % 5))(%rsp)
        .set y, y + 1
    .endr
.endm

    .text
    .globl keccak_x2
keccak_x2:
    sub     $408, %rsp
    lea     constants(%rip), ROUND_CONSTANT
    mov     $24, %ecx
1:
    .irp x, 0, 1, 2, 3, 4
        movdqu  16 * \x(%rdi), %xmm\x
        .irp row, 5, 10, 15, 20
            movdqu  16 * (\row + \x)(%rdi), %xmm5
            pxor    %xmm5, %xmm\x
        .endr
    .endr
    column  0, %xmm4, %xmm1, 0, 36, 3, 41, 18
    column  1, %xmm0, %xmm2, 1, 44, 10, 45, 2
    column  2, %xmm1, %xmm3, 62, 6, 43, 15, 61
    column  3, %xmm2, %xmm4, 28, 55, 25, 21, 56
    column  4, %xmm3, %xmm0, 27, 20, 39, 8, 14
    .irp row, 20, 15, 10, 5, 0 // chi, which ends with lane 0 in xmm0
        .irp x, 4, 3, 2, 1, 0
            movdqa  16 * (\row + (\x + 1) % 5)(%rsp), %xmm0
            pandn   16 * (\row + (\x + 2) % 5)(%rsp), %xmm0
            pxor    16 * (\row + \x)(%rsp), %xmm0
            movdqu  %xmm0, 16 * (\row + \x)(%rdi)
        .endr
    .endr
    movq    (ROUND_CONSTANT), %xmm1
    punpcklqdq %xmm1, %xmm1
    pxor    %xmm1, %xmm0
    movdqu  %xmm0, (%rdi)
    add     $8, ROUND_CONSTANT
    dec     %ecx
    jnz     1b
    add     $408, %rsp
    ret

    .section .rodata
constants:
    .set lfsr, 1
    .rept 24
        .set constant, 0
        .irp place, 0, 1, 3, 7, 15, 31, 63
            .set constant, constant | ((lfsr & 1) << \place)
            .set lfsr, (lfsr << 1) ^ ((lfsr >> 7) * 0x171)
        .endr
        .quad constant
    .endr

    .section .note.GNU-stack, ""
