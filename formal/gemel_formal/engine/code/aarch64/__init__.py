"""An interpreter for AArch64 machine code."""
