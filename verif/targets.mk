## Simulation (docs/regression.md)

.PHONY: cosim-cores cosim regress mutate export test-rtl lint-rtl

# Icarus is fetched only when it is asked for.
SIMULATOR_TOOLS = $(call toolsets,$(if $(filter-out verilator,$(SIM)),hdl))

all: cosim-cores
cosim-cores: library $(SIMULATOR_TOOLS)
	@$(RUN) python -m verif.regress cosim

cosim: library $(SIMULATOR_TOOLS) ## a file through RTL and model (ALG= FILE=), or your core through the bench (RTL= TOP=)
	@$(RUN) python -m verif.cosim

regress: library $(call toolsets,hdl) ## the long regression, with coverage (CONFIG= FILTER= SEED= SIM= WAVES=1)
	@$(RUN) python -m verif.regress regress

mutate: library $(call toolsets,hdl) ## plant faults in the cores, and check that the regression catches them (CONFIG= SEED= FAULTS=)
	@$(RUN) python -m verif.mutate

export: $(call toolsets,hdl) ## one configuration as a single Verilog-2005 file (CONFIG= TOP=)
	@$(RUN) python -m verif.export

test: test-rtl
test-rtl: library $(call toolsets,hdl fusesoc) ## quick benches at every layer, and their planted bugs
	@$(RUN) python -m pytest -q -n auto --maxschedchunk=1 verif/tests

lint: lint-rtl
lint-rtl: $(call toolsets,hdl) ## Verilator -Wall, Icarus and Yosys on every configuration
	@$(RUN) python -m verif.lint
