"""Cycles on ARM cores, as llvm-mca models a trace. It knows no caches and no branch prediction."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_base.tools import require_tool
from gemel_bench.traces import Trace

WITH_SHA3 = "max,sve=off"  # or the C library would copy with SVE, which most of these cores lack


@dataclass(frozen=True)
class Core:
    name: str
    llvm_name: str
    midr: int
    has_sha3: bool  # and SHA-512
    models_scalar_code: bool = True

    @property
    def qemu_cpu(self) -> str:
        """One with the same instructions, which says that it is this core."""
        return f"{WITH_SHA3 if self.has_sha3 else 'cortex-a72'},midr={self.midr:#x}"


CORES = [
    Core("A55", "cortex-a55", 0x410FD050, has_sha3=False),
    Core("A72", "cortex-a72", 0x410FD080, has_sha3=False),
    Core("N1", "neoverse-n1", 0x410FD0C0, has_sha3=False),
    Core("V1", "neoverse-v1", 0x410FD400, has_sha3=True),
    Core("V2", "neoverse-v2", 0x410FD4F0, has_sha3=True),
    Core("M1", "apple-m1", 0x610F0230, has_sha3=True, models_scalar_code=False),
]
_NEEDS_SHA3 = re.compile(r"^(eor3|bcax|xar|rax1|sha512)", re.MULTILINE)
_VECTOR = re.compile(r"^.*\b[vq]\d", re.MULTILINE)
_LEAST_VECTOR_SHARE = 0.6


def disassemble(program: Path) -> dict[int, str]:
    """Every target becomes one label, and a call or return a plain branch, which llvm-mca would
    otherwise charge a hundred cycles."""
    command: list[str | Path] = [require_tool("llvm-objdump"), "-d", "--no-show-raw-insn", program]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    instructions = {}
    for address, text in re.findall(r"^ +([0-9a-f]+): +\t(.*)", listing, re.MULTILINE):
        plain = re.sub(r"0x[0-9a-f]+ <.*>", "target", text.partition("//")[0])
        instructions[int(address, 16)] = "b target" if re.match(r"(blr?|ret)\b", plain) else plain
    return instructions


def source_of(trace: Trace, instructions: dict[int, str]) -> str:
    return "\n".join(instructions[address] for address in trace)


def can_model(core: Core, source: str) -> bool:
    if not core.has_sha3 and _NEEDS_SHA3.search(source):
        return False
    share = len(_VECTOR.findall(source)) / source.count("\n")
    return core.models_scalar_code or share >= _LEAST_VECTOR_SHARE


def cycles(core: Core, sources: Sequence[str]) -> list[int]:
    if not sources:
        return []
    command = [require_tool("llvm-mca"), "-mtriple=aarch64", f"-mcpu={core.llvm_name}"]
    command += ["-mattr=+sha2", "-iterations=1", "-all-views=false", "-summary-view"]
    command += ["-mattr=+sha3"] if core.has_sha3 else []
    regions = "".join(f"# LLVM-MCA-BEGIN\n{source}\n# LLVM-MCA-END\n" for source in sources)
    done = subprocess.run(command, input=regions, capture_output=True, text=True)
    totals = re.findall(r"^Total Cycles: +(\d+)", done.stdout, re.MULTILINE)
    # It reports an instruction that it cannot read, and may then go on without it.
    if done.returncode or done.stderr or len(totals) != len(sources):
        raise UsageError(f"llvm-mca cannot model {core.name}: {done.stderr.strip()[:200]}")
    return list(map(int, totals))
