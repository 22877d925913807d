# Simulation of the RTL against the library.

.PHONY: lint-rtl

lint: lint-rtl
lint-rtl: $(call toolsets,hdl)
	@$(RUN) python -m verif.lint
