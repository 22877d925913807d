## Software benchmarks (docs/speed.md)

.PHONY: bench bench-python bench-arm bench-small search-p

takes.bench := ONLY ROUNDS PEERS
bench: library ## speed beside peers (ONLY=regex ROUNDS= PEERS=a.so:b.so)
	@$(CMAKE_BUILD) build/sw gemel_time $(HOST_OPTIONS)
	@CC=$(HOST_CC) CXX=$(shell command -v $(CXX)) $(call command,bench:bench)

takes.bench-python := ROUNDS
bench-python: library ## the Python package beside hashlib and C, and the command beside sha256sum (ROUNDS=)
	@$(call command,bench:bench_python)

takes.bench-arm := ONLY PEERS
bench-arm: $(call toolsets,mca) ## instructions and modelled cycles a byte on ARM cores (ONLY=regex PEERS=a.a:b.a)
	@$(call command,bench:bench_arm)

bench-small: $(call toolsets,clang riscv) ## code, stack and instructions a byte on Cortex-M0, M4 and RV32
	@$(call command,bench:bench_small)

takes.search-p := W ISA
search-p: $(call toolsets) ## rank LSH's word permutations (W=32|64 ISA=ssse3|avx2|neon)
	@$(call command,bench:rank_permutations)
