# Tool sets. A target that needs some lists `$(call toolsets,NAME ...)` among its prerequisites.

export GEMEL_TOOLS ?= $(CURDIR)/build/tools
export TOOLS
BOOTSTRAP := $(GEMEL_TOOLS)/.bootstrap

ifeq ($(TOOLS),system)
toolsets =
else ifeq ($(TOOLS),)
toolsets = $(addprefix fetch-,base $(1))
else
$(error TOOLS must be 'system' or unset)
endif

# Stamps are written last: an interrupted step has none, and starts over.
$(BOOTSTRAP)/ready:
	@echo "Fetching the installers into $(BOOTSTRAP)"
	@python3 -m venv --clear $(BOOTSTRAP) >/dev/null || \
	  { echo "python3 needs its venv module (on Debian: apt install python3-venv)" >&2; exit 1; }
	@$(BOOTSTRAP)/bin/pip install --quiet --disable-pip-version-check uv==0.13.15 py-rattler==0.30.0
	@touch $@

# A set's stamp is a copy of its pins, so that it means the same to every checkout, however new.
TOOLSETS := $(basename $(notdir $(wildcard tools/toolsets/*.txt)))
.PHONY: $(addprefix fetch-,$(TOOLSETS))
$(addprefix fetch-,$(TOOLSETS)): fetch-%: | $(BOOTSTRAP)/ready
	@cmp -s tools/toolsets/$*.txt $(GEMEL_TOOLS)/$*.ready || \
	  $(BOOTSTRAP)/bin/python tools/bootstrap.py $(GEMEL_TOOLS) $*

.PHONY: tools
tools: $(call toolsets,$(TOOLSETS)) ## fetch every tool now, to work offline later
