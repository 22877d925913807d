## Software benchmarks (docs/speed.md)

.PHONY: bench bench-python bench-arm bench-small search-p

bench: library ## speed beside peers
	@$(CMAKE_BUILD) build/sw gemel_time $(HOST_OPTIONS)
	@CC=$(HOST_CC) CXX=$(shell command -v $(CXX)) $(command)

bench-python: library ## the Python package beside hashlib and C, and the command beside sha256sum
	@$(command)

bench-arm: $(call toolsets,mca) ## instructions and modelled cycles a byte on ARM cores
	@$(command)

bench-small: $(call toolsets,clang riscv) ## code, stack and instructions a byte on Cortex-M0, M4 and RV32
	@$(command)

search-p: $(call toolsets) ## rank LSH's word permutations
	@$(command)
