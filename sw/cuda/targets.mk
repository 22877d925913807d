## The GPU (docs/cuda.md)

.PHONY: cuda bench-cuda
CUDA_BUILD = $(RUN) python -m sw.cuda.build $(HOST_OPTIONS)

cuda: $(call toolsets,cuda) ## build the GPU back ends, report on their code, and test them on the host
	@$(CUDA_BUILD)
	@$(C_TESTS) sw/tests/c/test_cuda.py

bench-cuda: $(call toolsets,cuda) ## on a GPU: check the back ends against the CPU, then time them
	@$(CUDA_BUILD) --run
