"""Proofs about the shipped RTL."""
