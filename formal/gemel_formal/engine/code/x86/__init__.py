"""An interpreter for x86-64 machine code."""
