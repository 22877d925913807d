.PHONY: test-python wheel

test: test-python

test-python: library $(call toolsets,test) ## test the Python package, the command and the examples
	@$(RUN) pytest -q -n auto -m "not long" sw/tests/python examples

wheel: $(call toolsets,test) ## build an sdist and a wheel in dist/
	@CC=$(HOST_CC) $(RUN) python3 -m build --no-isolation
