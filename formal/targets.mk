## Proofs (docs/proofs.md)

.PHONY: formal leakage prove-netlists mutate-proofs prove prove-perm prove-step test-formal

takes.formal := ALL FILTER FRESH CLUSTER
formal: library $(call toolsets,hdl formal clang $(if $(filter 1,$(ALL)),aarch64 cuda)) ## the proofs (ALL=1 FILTER=words FRESH=1)
	@$(call command,formal:formal)

takes.leakage := CONFIG TRACES SEED CLUSTER
leakage: $(call toolsets,hdl leakage) ## a t-test on the masked cores' simulated switching (CONFIG= TRACES= SEED=)
	@$(call command,leakage:leakage)

takes.prove-netlists := CONFIG FAMILY FRESH CLUSTER
prove-netlists: $(call toolsets,hdl) ## prove the cores' FPGA netlists and exports equal to their RTL (CONFIG= FAMILY= FRESH=1)
	@$(call command,prove_netlists:prove_netlists)

takes.mutate-proofs := SEED FAULTS FILTER CLUSTER
mutate-proofs: library $(call toolsets,hdl formal clang) ## plant faults in the RTL and the C, and check that the proofs alone catch them (SEED= FAULTS= FILTER=)
	@$(call command,mutate_proofs:mutate_proofs)

takes.prove := DESIGN $(USER_DESIGN)
prove: $(call toolsets,hdl clang) ## prove your own design, in RTL or C (DESIGN=core.toml)
	@$(call command,prove:prove)

takes.prove-perm := W P SIGMA TAU GAMMA
prove-perm: $(call toolsets,hdl formal) ## prove LSH under your permutation (W=32|64 P="..."; SIGMA= TAU= GAMMA=)
	@$(call command,prove_perm:prove_perm)

takes.prove-step := RTL TOP MAP ALG $(USER_DESIGN)
prove-step: $(call toolsets,hdl) ## prove your own step or round (RTL= TOP=; MAP= ALG= PARAMS=)
	@$(call command,prove:prove_step)

test: test-formal
takes.test += FRESH
takes.test-formal := FRESH CLUSTER
test-formal: library $(call toolsets,hdl formal clang test leakage) ## test the prover, and run some proofs of every family
	@$(RUN) pytest -q -n auto formal/tests
	@$(call command,formal:quick)
