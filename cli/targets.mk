## The report and the manual

.PHONY: report diagrams test-dv lint-python lint-workflow

report: $(call toolsets,report) ##
	@$(command)

diagrams: $(call toolsets,diagrams) ## draw the manual's pictures from their texts in docs/diagrams
	@$(command)

test: test-dv
test-dv: library $(call toolsets,hdl test report)
	@$(RUN) pytest -q -n auto base/tests cli/tests tools/tests bench/tests

lint: lint-python lint-workflow
lint-python: $(call toolsets,test formal report)
	@$(RUN) ruff check --quiet
	@$(RUN) ruff format --check --quiet
	@$(RUN) mypy --no-error-summary
	@layers=$$($(RUN) lint-imports --no-cache) || { echo "$$layers"; exit 1; }

lint-workflow: $(call toolsets,actionlint)
	@$(RUN) actionlint
