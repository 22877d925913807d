## Simulation (docs/regression.md)

.PHONY: cosim regress mutate test-rtl lint-rtl

# Icarus is fetched only when it is asked for.
SIMULATOR_TOOLS = $(call toolsets,$(if $(filter-out verilator,$(SIM)),hdl))
BENCH_VARIABLES := CONFIG FILTER SEED SEEDS QUICK SIM WAVES CLUSTER

takes.all := $(BENCH_VARIABLES)
all: library $(SIMULATOR_TOOLS)
	@$(call command,regress:cosim_cores)

takes.cosim := ALG FILE KEY IV DECRYPT LENGTH CONFIG FILTER SEED QUICK SIM WAVES
takes.cosim += RTL TOP DESIGN VECTORS $(USER_DESIGN)
cosim: library $(SIMULATOR_TOOLS) ## a file through RTL and model (ALG= FILE=), or your core through the bench (DESIGN=, or RTL= TOP=)
	@$(call command,cosim:cosim)

takes.regress := $(BENCH_VARIABLES)
regress: library $(call toolsets,hdl) ## the long regression, with coverage (CONFIG= FILTER= SEED= SEEDS= SIM= WAVES=1)
	@$(call command,regress:regress)
	@$(if $(CONFIG)$(FILTER)$(SIM)$(QUICK),true,$(MAKE) test-python-long)

takes.mutate := CONFIG SEED FAULTS CLUSTER
mutate: library $(call toolsets,hdl) ## plant faults in the cores, and check that the regression catches them (CONFIG= SEED= FAULTS=)
	@$(call command,mutate:mutate)

test: test-rtl
takes.test += $(BENCH_VARIABLES)
takes.test-rtl := $(BENCH_VARIABLES)
test-rtl: library $(call toolsets,hdl fusesoc) ## quick benches at every layer, and their planted bugs
	@$(call command,regress:quick)
	@$(RUN) python -m pytest -q -n auto --maxschedchunk=1 verif/tests fpga/tests/test_delivery.py

lint: lint-rtl
takes.lint += CONFIG CLUSTER
takes.lint-rtl := CONFIG CLUSTER
lint-rtl: $(call toolsets,hdl) ## Verilator -Wall, Icarus and Yosys on every configuration
	@$(call command,lint:lint_rtl)
