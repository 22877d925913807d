"""`make cuda`: build the GPU back ends and report on their machine code."""

import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import TypedDict

from gemel_base.errors import UsageError
from gemel_base.reports import format_table, write_report
from gemel_base.workspace import ROOT, Workspace

FOLDER = ROOT / "build/cuda"
FETCHED = Path(sysconfig.get_path("purelib")) / "nvidia/cu13"
OPERATIONS = ["ECB encrypt", "ECB decrypt", "CTR"]


class Kernel(TypedDict):
    architecture: str
    kernel: str
    mode: str
    registers: int
    spilled_bytes: int
    instructions: int


def tool(name: str) -> str:
    if path := shutil.which(name, path=FETCHED / "bin") or shutil.which(name):
        return path
    raise UsageError(f"{name} is not on PATH; run make without TOOLS=system to fetch it")


def build(options: list[str]) -> None:
    nvcc = tool("nvcc")
    options = [*options, "-DGEMEL_CUDA=ON", f"-DCMAKE_CUDA_COMPILER={nvcc}"]
    if Path(nvcc).is_relative_to(FETCHED):
        options.append(f"-DCMAKE_CUDA_FLAGS=-L{FETCHED}/lib")
    for target in ("gemel", "gemel_cuda_check", "gemel_cuda_time"):
        if subprocess.run([ROOT / "sw/cmake/build.sh", FOLDER, target, *options]).returncode:
            raise UsageError("the CUDA build failed")


def inspect() -> list[Kernel]:
    def dump(option: str) -> dict[tuple[str, str], str]:
        command = [tool("cuobjdump"), option, str(FOLDER / "libgemel.so")]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return {
            (section.split()[0], body.split()[0].rstrip(":")): body
            for section in text.split("arch = ")[1:]
            for body in re.split(r"Function :? ?", section)[1:]
        }

    kernels, usage = [], dump("--dump-resource-usage")
    for (architecture, symbol), code in dump("--dump-sass").items():
        if not (
            name := re.search(
                r"(?:hight|hash)_([a-z_]+|lsh\d{3})(?:IL\d+gpu_operation(\d)|9hash_work)", symbol
            )
        ):
            continue
        resources = {k: int(v) for k, v in re.findall(r"(\w+):(\d+)", usage[architecture, symbol])}
        opcodes = re.findall(r"/\*[0-9a-f]{4,}\*/ +(\S+)", code)
        kernels.append(
            Kernel(
                architecture=architecture,
                kernel=name[1],
                mode=OPERATIONS[int(name[2])] if name[2] else "hash",
                registers=resources["REG"],
                spilled_bytes=resources["STACK"] + resources["LOCAL"],
                instructions=sum(not opcode.startswith("NOP") for opcode in opcodes),
            )
        )
    return sorted(kernels, key=lambda k: (k["architecture"], k["kernel"], k["mode"]))


def report(workspace: Workspace) -> None:
    kernels = inspect()
    header = ["", "kernel", "mode", "registers", "spilled bytes", "instructions"]
    print(format_table(header, [list(kernel.values()) for kernel in kernels]))
    write_report(workspace, "cuda", kernels)
    if not kernels or any(kernel["spilled_bytes"] for kernel in kernels):
        raise UsageError("a kernel spills registers" if kernels else "cuobjdump showed no kernel")
