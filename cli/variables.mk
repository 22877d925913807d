# The variables on make's command line. gemel_cli/table.py lists each target's own, and any other is
# refused, so that a misspelt one cannot leave a run checking something else.

# They reach recipes through the environment, unexpanded. A recipe reads them as "$$FILE", never as
# $(FILE), so that a user's text stays text.
USER_VARIABLES := $(foreach v,$(.VARIABLES),$(if $(findstring command line,$(origin $(v))),$(v)))
$(foreach v,$(USER_VARIABLES),$(eval override $(v) := $$(value $(v)))$(eval export $(v)))
MAKEOVERRIDES :=

# Other tools set these in the environment, for purposes of their own.
$(foreach v,$(filter-out $(USER_VARIABLES),INCLUDE JSON OUTPUT),$(eval unexport $(v)))

ifneq ($(JOBS),)
export PYTEST_XDIST_AUTO_NUM_WORKERS := $(JOBS)
endif

# Make's own command line, a word a line.
typed = tr '\0' '\n' </proc/$$PPID/cmdline

# Under `make -C`, a relative path is still the user's. PWD is then where they stand.
export GEMEL_CALLER := $(if $(USER_VARIABLES),$(if $(shell $(typed) | grep -E '^(-[a-zA-Z]*C|--dir)'),$(PWD)))

ifneq ($(MAKELEVEL),0)
# A parent project's make hands down all its own variables. Only those typed for us are judged.
USER_VARIABLES := $(filter $(USER_VARIABLES), \
  $(shell $(typed) | sed -n 's/[:+?]*=.*//p'))
endif

quoted = '$(subst ','\'',$(1))'
REQUEST := $(call quoted,$(or $(MAKECMDGOALS),all)) $(foreach v,$(USER_VARIABLES),$(call quoted,$(v)))
TARGETS := PYTHONPATH=base:cli python3 -B -m gemel_cli.targets

ifneq ($(USER_VARIABLES)$(JUNIT),)
REFUSAL := $(shell GEMEL_CALLER=$(call quoted,$(GEMEL_CALLER)) JUNIT=$(call quoted,$(JUNIT)) \
  JSON=$(call quoted,$(if $(filter JSON,$(USER_VARIABLES)),$(JSON))) \
  $(TARGETS) check $(REQUEST) || echo "python3 could not check the variables")
$(if $(REFUSAL),$(error $(REFUSAL)))
endif

# The recipe of a target that has a row in the table.
command = $(RUN) python3 -m gemel_cli.make $@ $(REQUEST)
