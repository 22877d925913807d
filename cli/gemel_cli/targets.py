"""What make must know of its targets before it has fetched any tool.

It runs this file on the system's Python, which may be old:

    targets.py help MAKEFILE ...
    targets.py check GOALS VARIABLE ...     prints why the goals cannot start, if they cannot
"""

from __future__ import annotations

import os
import re
import sys
import textwrap
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from gemel_base.errors import UsageError, unknown
from gemel_cli.stale import remove_all
from gemel_cli.table import COMMANDS

# Every target takes Gemel's general settings, and those of make and of the tools that it runs.
GENERAL = ["TOOLS", "JOBS", "CI", "GEMEL_TOOLS", "GEMEL_VECTORS", "GEMEL_BACKEND", "GEMEL_LIBRARY"]
_OF_OTHERS = """AR AS CC CPP CXX LD RM SHELL VPATH ARFLAGS ASFLAGS CFLAGS CPPFLAGS CXXFLAGS LDFLAGS
LDLIBS .SHELLFLAGS MAKE MAKEFLAGS GNUMAKEFLAGS PATH HOME TMPDIR LANG LC_* LD_* CCACHE_* CMAKE_*
CUDA* NVCC_* PIP_* CONDA* MAMBA* PYTEST_* PYTHON*"""
_RUNS = {"test": ["lint-rtl", "test-rtl", "test-formal"], "lint": ["lint-rtl"]}
_FIRST = "all test regress formal prove cosim synth export library bench report clean"


def taken_by(goals: Iterable[str]) -> list[str]:
    commands = (name for goal in goals for name in _RUNS.get(goal, [goal]) if name in COMMANDS)
    taken = dict.fromkeys(each for name in commands for each in COMMANDS[name].names())
    return [name for name in taken if name not in GENERAL]


def _check(goals: str, *variables: str) -> None:
    """The last run's results go first, since even a misspelt variable ends this one."""
    results = [os.environ.get(name, "") for name in ("JUNIT", "JSON")]
    remove_all(results, Path(os.environ["GEMEL_CALLER"]))
    known = [*sorted(taken_by(goals.split())), *GENERAL]
    for name in variables:
        if not any(fnmatchcase(name, pattern) for pattern in [*known, *_OF_OTHERS.split()]):
            raise unknown("variable", name, known, f"make {goals}")


def _help(*makefiles: str) -> None:
    """A line `## TITLE` begins a group. A target with an empty `##` has its text in the table."""
    first: dict[str, str] = dict.fromkeys(_FIRST.split(), "")
    rest, heading = [], ""
    text = "".join(Path(name).read_text() for name in makefiles)
    for title, target, about in re.findall(r"^(?:## (.*)|([a-z0-9-]+):.*##(.*))", text, re.M):
        if title:
            heading = f"\n{title}\n"  # it waits for a target, since all of a group may come first
            continue
        words = [about.strip() or COMMANDS[target].about]
        if variables := taken_by([target]):
            words.append(f"({' '.join(f'{name}=' for name in variables)})")
        name = f"  {target:18}  "
        line = textwrap.fill(" ".join(words), 100, initial_indent=name, subsequent_indent=22 * " ")
        if target in first:
            first[target] = line
        else:
            rest.append(heading + line)
            heading = ""
    print("Start here", *first.values(), *rest, sep="\n")


if __name__ == "__main__":
    try:
        {"check": _check, "help": _help}[sys.argv[1]](*sys.argv[2:])  # type: ignore[operator]
    except (UsageError, OSError) as error:
        print(error)
