## Synthesis (docs/synthesis.md)

.PHONY: synth export

takes.synth := CONFIG FAMILY LIBERTY CLUSTER RTL TOP DESIGN $(USER_DESIGN)
synth: library $(call toolsets,hdl pnr) ## area and clock rate on ECP5, iCE40 and 7-series, or gates (CONFIG= FAMILY= LIBERTY=), or of your module (DESIGN=, or RTL= TOP=)
	@$(call command,synth:synth)

takes.export := CONFIG TOP PARAMS OUTPUT
export: $(call toolsets,hdl) ## one configuration as a single Verilog-2005 file (CONFIG= TOP= PARAMS= OUTPUT=)
	@$(call command,export:export)
