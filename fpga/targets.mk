## Synthesis (docs/synthesis.md)

.PHONY: synth

synth: library $(call toolsets,hdl pnr) ## area and clock rate on ECP5, iCE40 and 7-series (CONFIG= FAMILY=), or of your module (RTL= TOP=)
	@$(RUN) python -m fpga.synth
