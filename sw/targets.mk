## The C library
# Ninja decides what is out of date, so these targets are all phony.

CMAKE_BUILD = $(RUN) sw/cmake/build.sh
HOST_OPTIONS = -DCMAKE_C_COMPILER=$(HOST_CC) -DGEMEL_DEVELOPER=ON -DGEMEL_WERROR=$(if $(CI),ON,OFF)
C_TESTS = CC=$(HOST_CC) $(RUN) pytest -q

.PHONY: library lint-c test-c test-c-long test-compilers test-arm test-old-x86 bench bench-arm search-p

library: $(call toolsets) ## build the C library, build/sw/libgemel.so
	@$(CMAKE_BUILD) build/sw gemel $(HOST_OPTIONS)

lint: lint-c
lint-c: $(call toolsets,test)
	@git ls-files -z '*.c' '*.h' '*.cpp' '*.cu' '*.cuh' | xargs -0 $(RUN) clang-format --dry-run --Werror

test: test-c
test-c: library $(call toolsets,clang pkg-config) ## the C tests: as built, under ASan and UBSan, and installed
	@$(C_TESTS) -m 'not long' sw/tests/c

test-c-long: library ## updates of 4 GiB on every back end; takes minutes
	@$(C_TESTS) sw/tests/c/test_builds.py -k gibibytes

test-compilers: $(call toolsets,clang) ## the C tests from gcc and clang at -O0 to -O3, and through SIMDe
	@$(C_TESTS) sw/tests/c/test_builds.py -k 'compiler or simde'

test-arm: $(call toolsets) ## the C tests, cross-built, under qemu as cortex-a72, max and arm1176
	@$(C_TESTS) sw/tests/c/test_emulated.py -k test_arm

test-old-x86: library ## the C tests under qemu, as x86-64 CPUs that lack what this one has
	@$(C_TESTS) sw/tests/c/test_emulated.py -k test_x86

bench: library ## speed beside peers (ONLY=regex ROUNDS= PEERS=a.so:b.so)
	@$(CMAKE_BUILD) build/sw gemel_time $(HOST_OPTIONS)
	@CC=$(HOST_CC) CXX=$(shell command -v $(CXX)) $(RUN) python -m sw.bench.times

bench-arm: $(call toolsets) ## instructions a byte on AArch64 and ARM11, counted under qemu
	@$(RUN) python -m sw.bench.counts

search-p: $(call toolsets) ## rank LSH's word permutations (W=32|64 ISA=ssse3|avx2|neon)
	@$(RUN) python -m tools.search_p --word-bits="$${W:-32}" --isa="$${ISA:-avx2}"
