"""A kernel's code in each form that a proof can read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gemel_base.workspace import IS_INSTALLED, ROOT
from gemel_formal.engine.code.aarch64 import interpreter as aarch64
from gemel_formal.engine.code.llvm import interpreter as llvm
from gemel_formal.engine.code.llvm.syntax import Module
from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.code.x86 import interpreter as x86
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.verdicts import Refuted
from gemel_formal.planted import Bug
from gemel_formal.software.kernels import compilers
from gemel_formal.software.kernels.compilers import OPTIMISE
from gemel_formal.software.kernels.table import Kernel

LIBRARY = ROOT.with_name("gemel") / "libgemel.so" if IS_INSTALLED else ROOT / "build/sw/libgemel.so"

# What cpu.c has checked when it reports each feature, in clang's words.
_INSTRUCTION_SETS = {
    "SSSE3": "ssse3",
    "AVX2": "avx2",
    "BMI": "bmi,bmi2",
    "AVX512": "avx2,avx512f,avx512vl,avx512bw",
    "GFNI": "gfni",
    "NEON": "+simd",
    "SHA3": "arch=armv8.2-a+sha3",
}


@dataclass(frozen=True)
class Code:
    description: str
    machine: Callable[[Logic, bool], Machine]


def _require_features(kernel: Kernel, module: Module, folder: Path) -> None:
    """The file may use no instruction that its row does not ask of the CPU."""
    names = ",".join(_INSTRUCTION_SETS[feature] for feature in sorted(kernel.features))
    attribute = f'__attribute__((target("{names}")))' if names else ""
    (folder / "row.c").write_text(f"{attribute} void row(void) {{}}\n")
    allowed = Module(
        compilers.clang(kernel.target, "-S", "-emit-llvm", folder / "row.c", "-o", "-")
    )
    if extra := sorted(module.target_features - allowed.target_features):
        (trace := folder / "features.txt").write_text("\n".join([*extra, ""]))
        raise Refuted(f"{kernel.source} is compiled for {', '.join(extra)}, unlike its row", trace)


def llvm_ir(kernel: Kernel, bug: Bug | None, folder: Path) -> Code:
    root = compilers.source_tree(bug, folder)
    # To vectorise the reference's loops, clang compares pointers, which induction cannot follow.
    flags = ["-fno-vectorize"] if kernel.backend == "REF" else []
    sources = [root / kernel.source]
    module, description = compilers.linked_ir(kernel.target, root, sources, folder, flags)
    _require_features(kernel, module, folder)
    return Code(description, partial(llvm.Interpreter, module))


def _arguments(kernel: Kernel, bug: Bug | None, folder: Path) -> list[str | Path]:
    root = compilers.source_tree(bug, folder)
    return ["-fPIC", *compilers.options(root), root / kernel.source]


def machine_code(kernel: Kernel, bug: Bug | None, folder: Path) -> Code:
    """From the x86-64 library that was built here."""
    library, flags = LIBRARY, _library_flags(kernel)
    if bug:
        library, flags = folder / "kernel.so", OPTIMISE
        compilers.run("cc", "-shared", "-o", library, *_arguments(kernel, bug, folder))
    program = Program(library)
    return Code(f"x86, {program.compiler} {flags}", partial(x86.Interpreter, program))


def _library_flags(kernel: Kernel) -> str:
    """The flags that shape the code, from the build's own record."""
    if IS_INSTALLED:
        return "as installed"
    commands = (LIBRARY.parent / "compile_commands.json").read_text().splitlines()
    line = next(line for line in commands if '"command"' in line and kernel.source in line)
    return " ".join(re.findall(r"(?<= )-(?:O|m)\S*", line))


def _aarch64_code(folder: Path, *inputs: str | Path) -> Code:
    library = folder / "kernel.so"
    compilers.run(compilers.aarch64_tool("gcc"), "-shared", "-nostdlib", "-o", library, *inputs)
    program = Program(library, compilers.aarch64_tool("objdump"))
    return Code(f"A64, {program.compiler} {OPTIMISE}", partial(aarch64.Interpreter, program))


def aarch64_gcc(kernel: Kernel, bug: Bug | None, folder: Path) -> Code:
    return _aarch64_code(folder, *_arguments(kernel, bug, folder))


def aarch64_clang(kernel: Kernel, bug: Bug | None, folder: Path) -> Code:
    arguments = [*compilers.OWN_HEADERS, *_arguments(kernel, bug, folder)]
    compilers.clang("aarch64", "-c", "-o", folder / "kernel.o", *arguments)
    return _aarch64_code(folder, folder / "kernel.o")
