## Boards and the accelerator (docs/boards.md, docs/accelerator.md)

.PHONY: bitstream program sim-board registers firmware test-boards test-netlists lint-registers

bitstream: $(call toolsets,hdl pnr) ## synthesize, route and pack a board's bitstream (BOARD=)
	@$(RUN) python -m fpga.boards bitstream

program: $(call toolsets,hdl pnr) ## load it with openFPGALoader (BOARD=; FLASH=1 to keep it)
	@$(RUN) python -m fpga.boards program

sim-board: library ## simulate a board behind a pseudo-terminal (BOARD=; PORT= for a link to it)
	@exec $(RUN) python -m fpga.boards simulate

test-netlists: library $(call toolsets,hdl pnr) ## simulate gate-level netlists and the iCEBreaker's bitstream
	@$(RUN) python -m pytest -q -n auto --maxschedchunk=1 fpga/boards/tests/test_netlists.py

test: test-boards firmware
test-boards: library ## the host client against the simulated boards, with faults on the link
	@$(RUN) python -m pytest -q -n auto --dist loadfile fpga/boards/tests --ignore-glob '*netlists.py'

firmware: library $(call toolsets,clang riscv) ## the driver and the portable library on a simulated PicoRV32
	@$(RUN) python -m verif.firmware

registers: $(call toolsets) ## regenerate what follows from rtl/bus/registers.toml
	@$(RUN) python -m tools.registers

lint: lint-registers
lint-registers: $(call toolsets)
	@$(RUN) python -m tools.registers --check
