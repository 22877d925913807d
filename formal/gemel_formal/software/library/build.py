"""The library's own files as one LLVM module, with the kernels left undefined."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_formal.engine.code.llvm.syntax import Module
from gemel_formal.planted import Bug
from gemel_formal.software.kernels import compilers
from gemel_formal.software.kernels.table import Kernel, kernels

DISPATCH = "src/dispatch.c"
ALWAYS = ("src/base.c", DISPATCH)


@dataclass(frozen=True)
class Build:
    module: Module
    kernels: Sequence[Kernel]
    description: str
    # The writable globals of dispatch.c, for which its own proof accounts. No others are allowed.
    memos: Collection[str]
    target: str
    every_round_count: bool = False  # whether the kernels' proofs of ALL=1 may be assumed


def build(target: str, files: Sequence[str], bug: Bug | None, folder: Path) -> Build:
    root = compilers.source_tree(bug, folder)
    sources = [
        Path(__file__).with_name("layout.c"),
        *(root / name for name in dict.fromkeys([*ALWAYS, *files])),
    ]
    dispatch, _ = compilers.linked_ir(target, root, [root / DISPATCH], folder)
    memos = {name for name, variable in dispatch.globals.items() if variable.writable}
    module, description = compilers.linked_ir(target, root, sources, folder)
    return Build(module, kernels(target), description, memos, target)
