"""An interpreter for the x86-64 machine code that compilers make of the kernels."""
