# Synthesis figures. docs/synthesis.md has the method.

.PHONY: synth

synth: library $(call toolsets,hdl pnr) ## area and clock rate on ECP5, iCE40 and 7-series (CONFIG= FAMILY=)
	@$(RUN) python -m fpga.synth
