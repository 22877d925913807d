## Examples

.PHONY: example-cocotb example-dpi example-litex test-examples test-clangs test-vhdl

test: test-examples
test-examples: library $(call toolsets,hdl clang) ## check each example, and each with a planted bug
	@$(RUN) pytest -q -n auto -m 'not ghdl and not long' examples

test-vhdl: library $(call toolsets,hdl) ## check the VHDL example, with the GHDL on PATH
	@$(RUN) pytest -q -n auto -m ghdl examples

test-clangs: library $(call toolsets,hdl clang clang-22) ## the proofs of a user's C, under the newest clang too
	@GEMEL_OTHER_CLANGS=$(GEMEL_TOOLS)/clang-22/bin $(RUN) pytest -q -n auto examples/tests/test_c.py

example-cocotb: library ## check a sample module against gemel.golden from cocotb
	@$(RUN) env MAKEFLAGS=--silent python3 examples/cocotb/check_round.py examples/my_hight_round.sv build/example-cocotb

example-dpi: library ## check the same module against the C model through DPI
	@$(RUN) examples/dpi/run.sh examples/my_hight_round.sv build/example-dpi

example-litex: library $(call toolsets,clang riscv litex) ## secure boot and DMA in a simulated LiteX SoC
	@$(command)
