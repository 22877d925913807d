## Examples

.PHONY: example-cocotb example-dpi example-litex test-examples

test: test-examples
test-examples: library $(call toolsets,hdl clang) ## check each example, and each with a planted bug
	@$(RUN) pytest -q -n auto examples

example-cocotb: library ## check a sample module against gemel.golden from cocotb
	@$(RUN) env MAKEFLAGS=--silent python3 examples/cocotb/check_round.py examples/my_hight_round.sv build/example-cocotb

example-dpi: library ## check the same module against the C model through DPI
	@$(RUN) examples/dpi/run.sh examples/my_hight_round.sv build/example-dpi

example-litex: library $(call toolsets,clang riscv litex) ## the accelerator with DMA in a simulated LiteX SoC
	@$(command)
