## Synthesis (docs/choosing-a-core.md)

.PHONY: synth export

synth: library $(call toolsets,hdl pnr) ##
	@$(command)

export: $(call toolsets,hdl) ##
	@$(command)
