## The C library
# Ninja decides what is out of date, so these targets are all phony.

CMAKE_BUILD = $(RUN) sw/cmake/build.sh
HOST_OPTIONS = -DCMAKE_C_COMPILER=$(HOST_CC) -DGEMEL_DEVELOPER=ON -DGEMEL_BENCH=$(CURDIR)/bench \
  -DGEMEL_WERROR=$(if $(CI),ON,OFF)
C_TESTS = CC=$(HOST_CC) $(RUN) pytest -q

.PHONY: library lint-c test-c test-c-long test-compilers test-arm test-old-x86
.PHONY: test-small test-routes test-cross test-openssl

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

test-small: $(call toolsets,clang riscv) ## the firmware build: the C tests under qemu, its size, and its recipes
	@$(C_TESTS) sw/tests/c/test_small.py

test-routes: $(call toolsets) ## the manual's recipes for an install, a parent project and a Makefile
	@$(C_TESTS) sw/tests/c/test_routes.py

test-cross: $(call toolsets,macos) ## build for Windows and macOS, and run the C tests on big-endian s390x
	@$(C_TESTS) sw/tests/c/test_cross.py

test-openssl: library ## the OpenSSL provider, through the `openssl` command and EVP
	@$(C_TESTS) sw/tests/c/test_openssl.py
