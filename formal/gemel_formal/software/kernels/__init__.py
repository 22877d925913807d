"""Proofs about the compiled C kernels."""
