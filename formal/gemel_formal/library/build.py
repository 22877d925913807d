"""The library's own files as one LLVM module, with the kernels left undefined."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_formal.engine.llvm.syntax import Module
from gemel_formal.kernels import compilers
from gemel_formal.kernels.table import Kernel, kernels
from gemel_formal.planted import Bug

ALWAYS = ("src/base.c", "src/dispatch.c")


@dataclass(frozen=True)
class Build:
    module: Module
    kernels: Sequence[Kernel]
    description: str


def build(target: str, files: Sequence[str], bug: Bug | None, folder: Path) -> Build:
    root = compilers.source_tree(bug, folder)
    sources = [Path(__file__).with_name("layout.c"), *(root / name for name in (*ALWAYS, *files))]
    module, description = compilers.linked_ir(target, root, sources, folder)
    return Build(module, kernels(target), description)
