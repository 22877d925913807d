# The front door. Each folder's targets.mk holds its own targets; `make help` lists them all.

.DEFAULT_GOAL := all
.NOTPARALLEL:
MAKEFLAGS += --no-builtin-rules --no-print-directory

ifneq ($(words $(CURDIR)),1)
$(error Verilator cannot build under a path with spaces; move the checkout out of '$(CURDIR)')
endif

include cli/variables.mk

# The user's compiler, found before the fetched tools put theirs on PATH.
HOST_CC := $(shell command -v $(CC))
RUN := tools/run

## Setting up

.PHONY: all test lint clean help

all: ## set up, build the library, and cosimulate the three cores against its SIMD kernels

test: lint ## every quick check: lint, library tests, regressions, proofs

lint: ## ruff, mypy, import-linter, clang-format, Verilator's lint and actionlint

include tools/toolsets.mk
include $(addsuffix /targets.mk,verif formal fpga fpga/boards sw sw/python sw/cuda bench examples cli)

clean: ## remove everything generated, except the fetched tools
	@[ ! -d build ] || find build -mindepth 1 -maxdepth 1 ! -name tools -exec rm -rf {} +

help: ## list the targets
	@$(TARGETS) help $(MAKEFILE_LIST)
