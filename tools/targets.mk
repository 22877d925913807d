## The report

.PHONY: report test-tools lint-python lint-workflow

report: $(call toolsets,report) ## one HTML page from the results on disk (MANUAL=1 updates the manual's figures)
	@$(RUN) python3 -m tools.report

test: test-tools
test-tools: library $(call toolsets,test report)
	@$(RUN) pytest -q -n auto tools/tests

lint: lint-python lint-workflow
lint-python: $(call toolsets,test formal report)
	@$(RUN) ruff check --quiet
	@$(RUN) ruff format --check --quiet
	@$(RUN) mypy --no-error-summary

lint-workflow: $(call toolsets,actionlint)
	@$(RUN) actionlint
