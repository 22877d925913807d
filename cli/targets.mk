## The report and the manual

.PHONY: report diagrams test-dv test-long lint-python lint-workflow

report: $(call toolsets,report) ##
	@$(command)

diagrams: $(call toolsets,diagrams) ## draw the manual's pictures from their texts in docs/diagrams
	@$(command)

test: test-dv
test-dv: library $(call toolsets,hdl test report)
	@$(RUN) pytest -q -n auto -m 'not long' base/tests cli/tests tools/tests bench/tests

TOOLING_TESTS := $(addsuffix /tests,base cli tools bench formal verif fpga examples) --ignore-glob='*test_litex*'
test-long: library $(call toolsets,hdl formal clang test leakage fusesoc report) ## the tests of the provers and the flows that `make test` leaves out
	@$(RUN) python -m pytest -q -n auto --maxschedchunk=1 -m 'long and not ghdl' $(TOOLING_TESTS)

lint: lint-python lint-workflow
lint-python: $(call toolsets,test formal report)
	@$(RUN) ruff check --quiet
	@$(RUN) ruff format --check --quiet
	@$(RUN) mypy --no-error-summary
	@layers=$$($(RUN) lint-imports --no-cache) || { echo "$$layers"; exit 1; }

lint-workflow: $(call toolsets,actionlint)
	@$(RUN) actionlint
