.PHONY: formal prove-perm test-formal

formal: $(call toolsets,hdl formal clang) ## the proofs (ALL=1 for every kernel and configuration; FILTER=words; FRESH=1)
	@$(RUN) python3 -m formal

prove-perm: $(call toolsets,hdl formal) ## prove LSH under your permutation: W=32|64 P="..." [SIGMA= TAU= GAMMA=]
	@$(RUN) python3 -m formal.algebra.command

test: test-formal
test-formal: $(call toolsets,hdl formal clang test)
	@$(RUN) python3 -m formal --quick
