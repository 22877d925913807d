"""Hardware against software, directly: an iterated core's netlist equals the default kernel.

Both run on the same symbols, the core with no stalls. The specification only suggests cut points.
"""

import platform
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gemel import golden
from gemel_formal.engine.bits import Bits, Logic, constant
from gemel_formal.engine.circuit import LANE
from gemel_formal.engine.equivalence import Claim, prove_all
from gemel_formal.engine.netlist import Netlist, Ports
from gemel_formal.kernels import proofs as kernel_proofs
from gemel_formal.kernels import run
from gemel_formal.kernels.table import Code, Kernel, kernels, llvm_ir, machine_code
from gemel_formal.planted import Bug
from gemel_formal.primitives import Primitives
from gemel_formal.proof import NotProved, Proof, Tier
from gemel_formal.rtl import proofs as rtl
from gemel_formal.spec.keccak import full_rounds
from tools.configs import PRIMITIVES, Config, config

MAX_CYCLES = 1000
READER = machine_code if kernel_proofs.READS_MACHINE_CODE else llvm_ir
BUG = Bug("planted: a round constant is wrong in the RTL", "gemel_keccak_pkg.sv", "8'h71", "8'h61")


def _row(name: str) -> Kernel:
    target = "aarch64" if platform.machine() == "aarch64" else "x86-64"
    return next(kernel for kernel in kernels(target) if kernel.name == name)


def _default_kernel(row: Config) -> Kernel:
    """The one that this machine gives a single message or block."""
    primitive = "hight"
    if row.module == "gemel_lsh_compress":
        primitive = f"lsh{8 * row.parameter('WORD_WIDTH')}"
    elif row.module == "gemel_keccak_permute":
        primitive = f"keccak{row.parameter('STATE_WIDTH')}"
    rows = (k for k in golden.kernels() if k.primitive == primitive and k.runnable and k.lanes == 1)
    return _row(next(rows).name)


def _drive(
    netlist: Netlist, logic: Logic, request: Ports, held: Ports, done: str, port: str
) -> Bits:
    """Clear the core, make one request, and return `port` once `done` is high."""
    quiet = {name: constant(0, len(nets)) for name, nets in netlist.inputs.items()} | dict(held)
    _, flops = netlist.cycle(logic, quiet | {"clear_i": (1,)}, logic.inputs(len(netlist.flops)))
    _, flops = netlist.cycle(logic, quiet | {**request, "valid_i": (1,)}, flops)
    for _ in range(MAX_CYCLES):
        outputs, flops = netlist.cycle(logic, quiet, flops)
        if outputs[done] == (1,):
            return outputs[port]
    raise NotProved(f"no result in {MAX_CYCLES} cycles")


def _hash_claim(row: Config, netlist: Netlist, kernel: Kernel, code: Code) -> Claim:
    width = run.word_width(kernel)
    is_lsh = row.module == "gemel_lsh_compress"
    case = run.Case(rounds=0 if is_lsh else row.parameters.get("ROUNDS", full_rounds(width)))
    claim = run.specify(kernel, case, Logic())
    state, block = claim.inputs.values()
    request = {"block_i": state, "absorb_i": (1,), "permute_i": (1,)}
    if is_lsh:
        request = {"cv_i": state, "cv_strb_i": (1,) * 2 * width}
        request |= {"block_i": block, "block_strb_i": (1,) * 4 * width}
    (claim.expected,) = run.run(kernel, case, code.machine(claim.logic, False), state, block)
    claim.results = [
        _drive(netlist, claim.logic, request, {}, "idle_o", "cv_o" if is_lsh else "state_o")
    ]
    return claim


def _cipher_claim(
    netlist: Netlist, kernel: Kernel, code: Code, reference: Code, decrypt: bool
) -> Claim:
    """From the key onwards: the library's key schedule runs too."""
    logic = Logic()
    key, block, spec = logic.inputs(128), logic.inputs(64, LANE), Primitives(logic)
    spec.hight(spec.hight_schedule(key), block, decrypt)
    machine = reference.machine(logic, False)
    address = machine.reserve(run.SCHEDULE_BITS // 8)
    machine.call("gemel_ref_hight_schedule", address, machine.allocate(key, writable=False))
    schedule = machine.read(address, run.SCHEDULE_BITS)
    (software,) = run.run(
        kernel, run.Case(decrypt=decrypt), code.machine(logic, False), schedule, block
    )
    held = {"key_i": key, "decrypt_i": (int(decrypt),), "ready_i": (1,)}
    hardware = _drive(netlist, logic, {"block_i": block}, held, "valid_o", "block_o")
    return Claim(logic, {"key": key, "block": block}, software, 8, [hardware], spec.cuts)


def _prove(row: Config, kernel: Kernel, bug: Bug | None, folder: Path) -> str:
    netlist, code = rtl.elaborate(row, bug, folder), READER(kernel, None, folder)
    if kernel.primitive == "HIGHT":
        reference = READER(_row("hight_ref"), None, folder)
        claims = [_cipher_claim(netlist, kernel, code, reference, way) for way in (False, True)]
    else:
        claims = [_hash_claim(row, netlist, kernel, code)]
    return f"{code.description}: {prove_all(claims, folder)}"


def proofs() -> Iterator[Proof]:
    jobs: list[tuple[Config, Tier, Bug | None]] = [(*row, None) for row in rtl.rows(PRIMITIVES)]
    for row, tier, bug in [*jobs, (config("keccak-200"), Tier.QUICK, BUG)]:
        kernel = _default_kernel(row)
        property_ = bug.name if bug else f"netlist equals the kernel {kernel.name}"
        inputs = [*rtl.inputs_of(row), *kernel_proofs.inputs_of(READER)]
        yield Proof(
            "twins", property_, row.name, partial(_prove, row, kernel, bug), inputs, tier, bool(bug)
        )
