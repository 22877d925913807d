"""Identities that the kernels rely on, stated on the specification and proved by SymbiYosys."""
