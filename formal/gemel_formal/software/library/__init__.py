"""Proofs about the C library above its kernels: padding, modes, MACs, saved states and batching."""
