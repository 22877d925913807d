## The Python package

.PHONY: test-python test-python-long wheel

test: test-python

test-python: library $(call toolsets,test) ## test the Python package and the command
	@$(RUN) pytest -q -n auto -m "not long" sw/tests/python

test-python-long: library $(call toolsets,test) ## every Monte Carlo checkpoint, 4 GiB updates, a git install
	@$(RUN) pytest -q -n auto -m long sw/tests/python

wheel: $(call toolsets,test) ## build an sdist and a wheel in dist/
	@CC=$(HOST_CC) $(RUN) python3 -m build --no-isolation
