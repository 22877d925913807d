# Tool sets. A target that needs some lists `$(call toolsets,NAME ...)` among its prerequisites.

export GEMEL_TOOLS ?= $(CURDIR)/build/tools
export TOOLS
INSTALLERS := $(GEMEL_TOOLS)/.installers

ifeq ($(TOOLS),system)
toolsets =
else ifeq ($(TOOLS),)
toolsets = $(addprefix fetch-,base $(1))
else
$(error TOOLS must be 'system' or unset)
endif

# A stamp is a copy of its lock, so that it means the same to every checkout, however new. It is
# written last: an interrupted step has none, and starts over.
.PHONY: installers
installers:
	@cmp -s tools/locks/installers.pip $(INSTALLERS)/locked || { \
	  echo "Fetching the installers into $(INSTALLERS)"; \
	  python3 -m venv --clear $(INSTALLERS) >/dev/null || \
	    { echo "python3 needs its venv module (on Debian: apt install python3-venv)" >&2; exit 1; }; \
	  $(INSTALLERS)/bin/python -I -m pip install --quiet --no-user --disable-pip-version-check \
	    --requirement tools/locks/installers.pip && \
	  cp tools/locks/installers.pip $(INSTALLERS)/locked; }

TOOLSETS := $(basename $(notdir $(wildcard tools/toolsets/*.txt)))
.PHONY: $(addprefix fetch-,$(TOOLSETS))
$(addprefix fetch-,$(TOOLSETS)): fetch-%: installers
	@cmp -s tools/locks/$*.txt $(GEMEL_TOOLS)/$*.locked || \
	  $(INSTALLERS)/bin/python tools/bootstrap.py $(GEMEL_TOOLS) $*

.PHONY: tools locks
tools: $(call toolsets,$(TOOLSETS)) ## fetch every tool now, to work offline later

locks: installers ## renew the lock of each tool set whose pins have changed
	@$(INSTALLERS)/bin/python tools/lock.py
