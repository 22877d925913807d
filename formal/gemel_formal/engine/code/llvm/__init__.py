"""An interpreter for the integer part of LLVM IR."""
