## Simulation (docs/regression.md)

.PHONY: cosim regress mutate test-rtl lint-rtl

# Icarus is fetched only when it is asked for.
SIMULATOR_TOOLS = $(call toolsets,$(if $(filter-out verilator,$(SIM)),hdl))

all: library $(SIMULATOR_TOOLS)
	@$(command)

cosim: library $(SIMULATOR_TOOLS) ##
	@$(command)

regress: library $(call toolsets,hdl) ##
	@$(command)
	@$(if $(CONFIG)$(FILTER)$(SIM)$(QUICK)$(PARAMS),true,$(MAKE) test-python-long)

mutate: library $(call toolsets,hdl) ##
	@$(command)

test: test-rtl
test-rtl: library $(call toolsets,hdl fusesoc) ## quick benches at every layer, and their planted bugs
	@$(command)
	@$(RUN) python -m pytest -q -n auto --maxschedchunk=1 -m 'not long' verif/tests \
	  fpga/tests/test_delivery.py fpga/tests/test_export.py fpga/tests/test_gates.py

lint: lint-rtl
lint-rtl: $(call toolsets,hdl) ##
	@$(command)
