"""The software benchmarks, and the search for LSH's word permutation."""
