"""Compiles files of the library, from the tree or from a copy that holds a planted bug."""

import re
import shutil
import subprocess
import sysconfig
from collections.abc import Callable, Sequence
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_base.tools import require_tool
from gemel_base.workspace import ROOT
from gemel_formal.engine.code.llvm.syntax import Module
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.planted import Bug

SW = ROOT / "sw"
OPTIMISE = "-O2"
_ARMV6 = ("--target=arm-linux-gnueabi", "-mcpu=arm1176jzf-s")
_SMALL = ("-DGEMEL_SMALL", "-ffreestanding")
# As sw/cmake/toolchains has them, and at the small build's -Os.
FIRMWARE = {
    "cortex-m0": ("--target=arm-none-eabi", "-mcpu=cortex-m0", *_SMALL),
    "cortex-m4": ("--target=arm-none-eabi", "-mcpu=cortex-m4", *_SMALL),
    "rv32imc": ("--target=riscv32-none-elf", "-march=rv32imc", *_SMALL),
}
TARGETS = {
    "x86-64": ("--target=x86_64-linux-gnu",),
    "aarch64": ("--target=aarch64-linux-gnu",),
    "armv6": _ARMV6,
    "armv6-small": (*_ARMV6, "-DGEMEL_SMALL"),
    **FIRMWARE,
}
# Our own few declarations stand in for the C library's headers, which no other target has here.
OWN_HEADERS = ("-nostdlibinc", f"-I{Path(__file__).parent}/include")


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise NotProved(f"{Path(command[0]).name} failed: {done.stderr.strip()}")
    return done.stdout


def clang(target: str, *options: str | Path) -> str:
    return run(require_tool("clang"), *TARGETS[target], *options)


def aarch64_tool(name: str) -> str:
    """The fetched one, or else the system's."""
    fetched = shutil.which(f"aarch64-conda-linux-gnu-{name}")
    return fetched or require_tool(f"aarch64-linux-gnu-{name}", "run `make tools` to fetch one")


def nvcc() -> str:
    fetched = shutil.which("nvcc", path=Path(sysconfig.get_path("purelib")) / "nvidia/cu13/bin")
    return fetched or require_tool("nvcc", "run `make tools` to fetch it")


def installed(tool: Callable[[], str]) -> list[Path]:
    """The program, as an input of a cached proof. A proof that lacks it says so when it runs."""
    try:
        return [Path(tool())]
    except UsageError:
        return []


def source_tree(bug: Bug | None, folder: Path) -> Path:
    if bug is None:
        return SW
    root = folder / "sw"
    for part in ("src", "simd", "ref", "cuda"):
        shutil.copytree(SW / part, root / part)
    (original,) = root.rglob(bug.file)
    original.write_text(bug.applied_to(original.read_text()))
    return root


def includes(root: Path) -> list[str]:
    return [f"-I{root}/src", f"-I{SW}/include"]


def options(root: Path, level: str = OPTIMISE) -> list[str]:
    return ["-std=c11", level, *includes(root)]


def linked_ir(
    target: str, root: Path, sources: Sequence[Path], folder: Path, flags: Sequence[str] = ()
) -> tuple[Module, str]:
    """The files, each optimised on its own as in a real build, and a note of the compiler."""
    level = "-Os" if target in FIRMWARE else OPTIMISE
    emit = [*OWN_HEADERS, *options(root, level), *flags, "-emit-llvm"]
    first, *others = sources
    output, link = folder / "code.ll", []
    for source in others:
        clang(target, *emit, "-c", source, "-o", bitcode := folder / f"{source.stem}.bc")
        link += ["-Xclang", "-mlink-bitcode-file", "-Xclang", str(bitcode)]
    if link:
        link += ["-Xclang", "-disable-llvm-passes"]  # so `first` is not optimised at all
    clang(target, *emit, *link, "-S", first, "-o", output)
    text = output.read_text()
    version = re.findall(r"clang version (\d+\.\d+)", text)[0]
    return Module(text), " ".join(["IR, clang", version, level, *flags])
