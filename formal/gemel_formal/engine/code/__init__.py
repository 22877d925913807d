"""Runs compiled code on circuits: LLVM IR, x86-64, AArch64 and PTX."""
