## Proofs (docs/proofs.md)

.PHONY: formal leakage prove-netlists mutate-proofs prove prove-perm test-formal

formal: library $(call toolsets,hdl formal clang $(if $(filter 1,$(ALL)),aarch64 cuda)) ##
	@$(command)

leakage: $(call toolsets,hdl leakage) ##
	@$(command)

prove-netlists: $(call toolsets,hdl) ##
	@$(command)

mutate-proofs: library $(call toolsets,hdl formal clang) ##
	@$(command)

prove: $(call toolsets,hdl clang) ##
	@$(command)

prove-perm: $(call toolsets,hdl formal) ##
	@$(command)

test: test-formal
test-formal: library $(call toolsets,hdl formal clang test leakage) ## test the prover, and run some proofs of every family
	@$(RUN) pytest -q -n auto -m 'not long' formal/tests
	@$(command)
