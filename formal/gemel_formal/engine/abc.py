"""Asks ABC whether a bit of a circuit can ever be 1."""

import re
import subprocess
from pathlib import Path

from gemel_dv.base.tools import require_tool
from gemel_formal.engine.circuit import AND, INPUT, Circuit, node_of
from gemel_formal.engine.verdicts import NotProved


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _varint(value >> 7)


def _write_aiger(circuit: Circuit, output: int, path: Path) -> list[int]:
    """Write a one-output binary AIGER file, and return its input nodes in order."""
    cone = circuit.cone([output])
    inputs = [node for node in cone if circuit.nodes[node][0] == INPUT]
    literal = {0: 0} | {node: 2 * i for i, node in enumerate(inputs, 1)}
    gates: list[bytes] = []

    def and_(a: int, b: int) -> int:
        result = 2 * (len(inputs) + len(gates) + 1)
        gates.append(_varint(result - max(a, b)) + _varint(abs(a - b)))
        return result

    for node in cone:
        kind, a, b = circuit.nodes[node]
        if kind != INPUT:
            a, b = literal[node_of(a)] ^ a & 1, literal[node_of(b)] ^ b & 1
            both = and_(a, b)
            literal[node] = both if kind == AND else and_(both ^ 1, and_(a ^ 1, b ^ 1) ^ 1)
    header = f"aig {len(inputs) + len(gates)} {len(inputs)} 0 1 {len(gates)}"
    result = literal[node_of(output)] ^ output & 1
    path.write_bytes(f"{header}\n{result}\n".encode() + b"".join(gates))
    return inputs


def satisfy(circuit: Circuit, output: int, folder: Path, seconds: int) -> dict[int, int] | None:
    """Input values that make `output` 1, or None if ABC proves that there are none."""
    if output < 2:
        return {} if output else None
    inputs = _write_aiger(circuit, output, folder / "miter.aig")
    (folder / "miter.cex").unlink(missing_ok=True)
    # One output only: `&cec -m` ignores the others.
    script = "read miter.aig; &get; &fraig -x -C 2000; &put; iprove; write_cex -n miter.cex"
    command = [require_tool("yosys-abc"), "-s", "-c", script]
    try:
        log = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise NotProved(f"ABC timed out after {seconds} s") from None
    (folder / "abc.log").write_text(log.stdout + log.stderr)
    if re.search(r"^UNSATISFIABLE", log.stdout, re.MULTILINE):
        return None
    if not re.search(r"^SATISFIABLE", log.stdout, re.MULTILINE):
        raise NotProved(f"ABC gave no verdict; see {folder / 'abc.log'}")
    found = re.findall(r"pi(\d+)(?:@0)?=1", (folder / "miter.cex").read_text())
    return {inputs[int(index)]: 1 for index in found}
