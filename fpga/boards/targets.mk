## Boards and the accelerator (docs/boards.md, docs/accelerator.md)

.PHONY: bitstream program sim-board registers firmware test-boards test-netlists test-litex lint-registers

bitstream: $(call toolsets,hdl pnr) ##
	@$(command)

program: $(call toolsets,hdl pnr) ##
	@$(command)

sim-board: library ##
	@exec $(command)

test-netlists: library $(call toolsets,hdl pnr) ## simulate gate-level netlists and the iCEBreaker's bitstream
	@$(RUN) python -m pytest -q -n auto --maxschedchunk=1 fpga/tests/test_netlists.py

test: test-boards firmware
test-boards: library $(call toolsets,hdl) ## the host client against the simulated boards, with faults on the link
	@$(RUN) python -m pytest -q -n auto --dist loadfile -m 'not long' fpga/tests/test_client.py \
	  fpga/tests/test_flow.py fpga/tests/test_frame_buffer.py fpga/tests/test_link.py

firmware: library $(call toolsets,clang riscv) ## the driver and the portable library on a simulated PicoRV32
	@$(command)

test-litex: $(call toolsets,hdl litex) ## the LiteX module's arguments, and the manual's lines on a litex-boards target
	@$(RUN) python -m pytest -q fpga/tests/test_litex.py fpga/tests/test_litex_dma.py

registers: $(call toolsets) ## regenerate what follows from the register maps
	@$(command)

lint: lint-registers
lint-registers: $(call toolsets)
	@$(command)
