"""No design may draw a warning from Verilator -Wall, Icarus or Yosys."""

import re
import tempfile
from operator import not_
from pathlib import Path

from gemel_base.cache import Snapshot, cached
from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_base.tools import ToolError, identity, run_tool
from gemel_base.workspace import Workspace
from gemel_base.yosys import yosys

TOOLS = ("verilator", "iverilog", "yosys")
_COMPLAINT = re.compile(r"^.*\b(?:warning|error|sorry)[-:].*$", re.IGNORECASE | re.MULTILINE)
_CODE = Snapshot.of_code(Path(__file__))


def _elaborate(tool: str, module: Module, folder: Path) -> None:
    if tool == "yosys":
        yosys(f"{module.read_slang(folder)}; check -assert", folder)
        return
    settings = [f"{name}={value}" for name, value in module.overrides.items()]
    if tool == "verilator":
        arguments = ["--lint-only", "--quiet", "-Wall", "--top-module", module.top]
        arguments += [f"-G{setting}" for setting in settings]
    else:
        arguments = ["-g2012", "-Wall", "-t", "null", "-s", module.top]
        arguments += [f"-P{module.top}.{setting}" for setting in settings]
    module.sources.write(folder)
    run_tool([tool, *arguments, *module.sources.order], folder / f"{tool}.log")


def complaints(tool: str, module: Module) -> tuple[bool, list[str]]:
    """Whether the tool accepted the module, and each line in which it objected."""
    with tempfile.TemporaryDirectory() as name:
        log = Path(name, f"{tool}.log")
        try:
            _elaborate(tool, module, log.parent)
        except ToolError:
            return False, log.read_text().splitlines() or ["a failure, with no message"]
        return True, _COMPLAINT.findall(log.read_text())


def lint(module: Module) -> list[str]:
    return [f"{tool}: {line}" for tool in TOOLS for line in complaints(tool, module)[1]]


def lint_design(workspace: Workspace, design: Design) -> list[str]:
    """A clean result is reused until the design or a tool changes."""
    module, folder = design.module, workspace.build / "lint" / design.name
    key = [module, identity(*TOOLS), _CODE]
    with cached(folder, key, lambda _: lint(module), keep=not_) as entry:
        return entry.value
