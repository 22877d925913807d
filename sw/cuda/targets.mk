## The GPU (docs/cuda.md)

.PHONY: cuda bench-cuda

cuda: library $(call toolsets,cuda) ## build the GPU back ends, report on their code, and test them on the host
	@GEMEL_CMAKE_OPTIONS='$(HOST_OPTIONS)' $(command)
	@$(C_TESTS) sw/tests/c/test_cuda.py

bench-cuda: $(call toolsets,cuda) ## on a GPU: check the back ends against the CPU, then time them
	@GEMEL_CMAKE_OPTIONS='$(HOST_OPTIONS)' $(command)
