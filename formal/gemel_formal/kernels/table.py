"""The library's table of kernels for any target, and their code as the compilers give it."""

import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from gemel_dv.base.tools import require_tool
from gemel_dv.base.workspace import ROOT
from gemel_formal.engine.bits import Logic
from gemel_formal.engine.llvm import interpreter as llvm
from gemel_formal.engine.llvm.syntax import Module
from gemel_formal.engine.machine import Machine
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.engine.x86 import interpreter as x86
from gemel_formal.engine.x86.program import Program
from gemel_formal.planted import Bug, plant

SW = ROOT / "sw"
LIBRARY = ROOT / "build/sw/libgemel.so"
TARGETS = {
    "x86-64": ("--target=x86_64-linux-gnu",),
    "aarch64": ("--target=aarch64-linux-gnu",),
    "armv6": ("--target=arm-linux-gnueabi", "-mcpu=arm1176jzf-s"),
}
OPTIMISE = "-O2"


@dataclass(frozen=True)
class Kernel:
    name: str
    source: str
    primitive: str
    backend: str
    lanes: int
    constant_time: bool
    target: str


@dataclass(frozen=True)
class Code:
    description: str
    machine: Callable[[Logic, bool], Machine]


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise NotProved(f"{Path(command[0]).name} failed: {done.stderr.strip()}")
    return done.stdout


@cache
def kernels(target: str) -> list[Kernel]:
    preprocess = [require_tool("clang"), *TARGETS[target], "-E", "-P", "-x", "c"]
    rows = []
    for row in re.findall(r"^\w+\((.*)\)", _run(*preprocess, SW / "src/kernels.def"), re.MULTILINE):
        name, source, primitive, backend, _, lanes, _, safe = (
            x.strip(' "') for x in row.split(",")
        )
        rows.append(Kernel(name, source, primitive, backend, int(lanes), safe == "1", target))
    return rows


def _sources(kernel: Kernel, bug: Bug | None, folder: Path) -> list[str]:
    """Compiler arguments for the kernel's file: in the tree, or in a copy that holds the bug."""
    root = SW
    if bug:
        root = folder / "sw"
        for part in ("src", "simd", "ref"):
            shutil.copytree(SW / part, root / part)
        (original,) = (root / "simd").rglob(bug.file)
        plant(bug, [original], original.parent)
    return ["-std=c11", OPTIMISE, f"-I{root}/src", f"-I{SW}/include", str(root / kernel.source)]


def llvm_ir(kernel: Kernel, bug: Bug | None, folder: Path) -> Code:
    headers = ["-nostdlibinc", f"-I{Path(__file__).parent}/include"]
    output = folder / "kernel.ll"
    options = [*TARGETS[kernel.target], *headers, "-S", "-emit-llvm", "-o", str(output)]
    _run(require_tool("clang"), *options, *_sources(kernel, bug, folder))
    text = output.read_text()
    version = re.findall(r"clang version (\d+\.\d+)", text)[0]
    return Code(f"IR, clang {version} {OPTIMISE}", partial(llvm.Interpreter, Module(text)))


def machine_code(kernel: Kernel, bug: Bug | None, folder: Path) -> Code:
    library, flags = LIBRARY, _library_flags(kernel)
    if bug:
        library, flags = folder / "kernel.so", OPTIMISE
        _run("cc", "-shared", "-fPIC", "-o", library, *_sources(kernel, bug, folder))
    program = Program(library)
    return Code(f"x86, {program.compiler} {flags}", partial(x86.Interpreter, program))


def _library_flags(kernel: Kernel) -> str:
    """The flags that shape the code, from the build's own record."""
    commands = (LIBRARY.parent / "compile_commands.json").read_text().splitlines()
    line = next(line for line in commands if '"command"' in line and kernel.source in line)
    return " ".join(re.findall(r"(?<= )-(?:O|m)\S*", line))
