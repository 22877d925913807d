"""An interpreter for the part of LLVM IR that clang makes of the kernels."""
