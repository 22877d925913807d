"""An interpreter for the AArch64 machine code that compilers make of the kernels."""
