"""Measures the proofs: plants seeded faults in the sources, and lets only the proofs find them."""
