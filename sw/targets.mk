# The C library. Ninja decides what is out of date, so these targets are all phony.

CMAKE_BUILD = $(RUN) sw/cmake/build.sh
HOST_OPTIONS = -DCMAKE_C_COMPILER=$(HOST_CC)

.PHONY: library lint-c

library: $(call toolsets) ## build the C library, build/sw/libgemel.so
	@$(CMAKE_BUILD) build/sw gemel $(HOST_OPTIONS)

lint: lint-c
lint-c: $(call toolsets,test)
	@git ls-files -z '*.c' '*.h' '*.cpp' '*.cu' '*.cuh' | xargs -0 $(RUN) clang-format --dry-run --Werror

include $(wildcard sw/*/targets.mk)
