## Software benchmarks (docs/speed.md)

.PHONY: bench bench-arm bench-small search-p

takes.bench := ONLY ROUNDS PEERS
bench: library ## speed beside peers (ONLY=regex ROUNDS= PEERS=a.so:b.so)
	@$(CMAKE_BUILD) build/sw gemel_time $(HOST_OPTIONS)
	@CC=$(HOST_CC) CXX=$(shell command -v $(CXX)) $(call command,bench:bench)

bench-arm: $(call toolsets) ## instructions a byte on AArch64 and ARM11, counted under qemu
	@$(call command,bench:bench_arm)

bench-small: $(call toolsets,clang riscv) ## code, stack and instructions a byte on Cortex-M0, M4 and RV32
	@$(call command,bench:bench_small)

takes.search-p := W ISA
search-p: $(call toolsets) ## rank LSH's word permutations (W=32|64 ISA=ssse3|avx2|neon)
	@$(call command,bench:rank_permutations)
