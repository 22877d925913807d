## Proofs (docs/proofs.md)

.PHONY: formal prove-perm prove-step test-formal

formal: library $(call toolsets,hdl formal clang) ## the proofs (ALL=1 FILTER=words FRESH=1)
	@$(RUN) python3 -m gemel_formal

prove-perm: $(call toolsets,hdl formal) ## prove LSH under your permutation (W=32|64 P="..."; SIGMA= TAU= GAMMA=)
	@$(RUN) python3 -m gemel_formal.algebra.command

prove-step: $(call toolsets,hdl) ## prove your own step or round (RTL= TOP=; MAP= ALG= PARAMS=)
	@$(RUN) python3 -m gemel_formal.rtl.command

test: test-formal
test-formal: library $(call toolsets,hdl formal clang test) ## test the prover, and run some proofs of every family
	@$(RUN) pytest -q -n auto --dist loadgroup formal/tests
	@$(RUN) python3 -m gemel_formal --quick
