"""The executable specification, and the proofs that tie the kernels and the cores to it."""
