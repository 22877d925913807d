"""Asks ABC whether a bit of a circuit can ever be 1."""

import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from gemel_base.tools import require_tool
from gemel_formal.engine.logic.circuit import AND, INPUT, Circuit, node_of
from gemel_formal.engine.verdicts import NotProved

# Merging the registers that are always equal leaves little of two forms of one design.
_MERGE = "scleanup; lcorr -C 20000"

Latches = Mapping[int, int]  # an input of the circuit, and the bit that it takes in the next cycle


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _varint(value >> 7)


def _write_aiger(circuit: Circuit, output: int, path: Path, latches: Latches) -> list[int]:
    """Write a one-output binary AIGER file, and return its input nodes in order."""
    cone = circuit.cone([output, *latches.values()])
    held = [node_of(bit) for bit in latches]
    inputs = sorted({node for node in cone if circuit.nodes[node][0] == INPUT} - set(held))
    literal = {0: 0} | {node: 2 * i for i, node in enumerate([*inputs, *held], 1)}
    first_gate = len(literal)
    gates: list[bytes] = []

    def and_(a: int, b: int) -> int:
        result = 2 * (first_gate + len(gates))
        gates.append(_varint(result - max(a, b)) + _varint(abs(a - b)))
        return result

    for node in cone:
        kind, a, b = circuit.nodes[node]
        if kind != INPUT:
            a, b = literal[node_of(a)] ^ a & 1, literal[node_of(b)] ^ b & 1
            both = and_(a, b)
            literal[node] = both if kind == AND else and_(both ^ 1, and_(a ^ 1, b ^ 1) ^ 1)
    lines = [f"aig {first_gate - 1 + len(gates)} {len(inputs)} {len(held)} 1 {len(gates)}"]
    lines += [str(literal[node_of(bit)] ^ bit & 1) for bit in (*latches.values(), output)]
    path.write_bytes("\n".join([*lines, ""]).encode() + b"".join(gates))
    return inputs


def _run(script: str, folder: Path, seconds: int) -> str:
    (folder / "miter.cex").unlink(missing_ok=True)
    command = [require_tool("yosys-abc"), "-s", "-c", f"read miter.aig; {script}"]
    try:
        log = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise NotProved(f"ABC timed out after {seconds} s") from None
    (folder / "abc.log").write_text(log.stdout + log.stderr)
    return log.stdout


def reachable(circuit: Circuit, output: int, latches: Latches, folder: Path, seconds: int) -> bool:
    """Whether `output` is 1 in some cycle, with every latch zero in the first."""
    _write_aiger(circuit, output, folder / "miter.aig", latches)
    log = _run(f"{_MERGE}; dprove -b -r; print_status", folder, seconds)
    if not (status := re.search(r"^Status = ([01]) ", log, re.MULTILINE)):
        raise NotProved(f"ABC gave no verdict; see {folder / 'abc.log'}")
    return status[1] == "0"


def satisfy(circuit: Circuit, output: int, folder: Path, seconds: int) -> dict[int, int] | None:
    """Input values that make `output` 1, or None if ABC proves that there are none."""
    if output < 2:
        return {} if output else None
    inputs = _write_aiger(circuit, output, folder / "miter.aig", {})
    # One output only: `&cec -m` ignores the others.
    log = _run("&get; &fraig -x -C 2000; &put; iprove; write_cex -n miter.cex", folder, seconds)
    if re.search(r"^UNSATISFIABLE", log, re.MULTILINE):
        return None
    if not re.search(r"^SATISFIABLE", log, re.MULTILINE):
        raise NotProved(f"ABC gave no verdict; see {folder / 'abc.log'}")
    found = re.findall(r"pi(\d+)(?:@0)?=1", (folder / "miter.cex").read_text())
    return {inputs[int(index)]: 1 for index in found}
