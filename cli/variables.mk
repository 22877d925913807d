# The variables on make's command line. Each target lists its own in `takes.TARGET`, and any other
# is refused, so that a misspelt one cannot leave a run checking something else.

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

# Every target takes Gemel's general settings, and those of make and of the tools that it runs.
GENERAL := TOOLS JOBS CI GEMEL_TOOLS GEMEL_VECTORS GEMEL_BACKEND GEMEL_LIBRARY
OF_MAKE := AR AS CC CPP CXX LD RM SHELL VPATH ARFLAGS ASFLAGS CFLAGS CPPFLAGS CXXFLAGS LDFLAGS LDLIBS \
  .SHELLFLAGS MAKE MAKEFLAGS GNUMAKEFLAGS
OF_TOOLS := PATH HOME TMPDIR LANG LC_% LD_% CCACHE_% CMAKE_% CUDA% NVCC_% PIP_% CONDA% MAMBA% \
  PYTEST_% PYTHON%

# Those that say how to read a user's design, and where its results go.
USER_DESIGN := INCLUDE DEFINES PARAMS JUNIT JSON

GOALS := $(or $(MAKECMDGOALS),all)
taken_by = $(foreach goal,$(1),$(takes.$(goal)))
quoted = '$(subst ','\'',$(1))'

# The last run's results go first, since even a misspelt variable or a failed build ends this one.
ifneq ($(JUNIT)$(filter JSON,$(USER_VARIABLES)),)
$(shell PYTHONPATH=base:cli python3 -B -m gemel_cli.stale $(call quoted,$(GEMEL_CALLER)) \
  $(call quoted,$(JUNIT)) $(call quoted,$(if $(filter JSON,$(USER_VARIABLES)),$(JSON))))
endif

refuse = $(error $(shell PYTHONPATH=base:cli python3 -B -m gemel_cli.unknown_variable \
  $(call quoted,$(GOALS)) $(call quoted,$(1)) $(sort $(call taken_by,$(GOALS))) $(GENERAL)))
check_variables = $(foreach v, \
  $(filter-out $(call taken_by,$(GOALS)) $(GENERAL) $(OF_MAKE) $(OF_TOOLS),$(USER_VARIABLES)), \
  $(call refuse,$(v)))

# Runs a function of cli/gemel_cli/commands/. It is told which variables no other goal can be meant by,
# and refuses any of those that does not apply together with the rest.
command = $(RUN) python3 -m gemel_cli.make $(1) \
  $(filter-out $(call taken_by,$(filter-out $@,$(GOALS))),$(filter $(takes.$@),$(USER_VARIABLES)))
