"""An iterated core's netlist equals the default kernel.

Both run on the same symbols, the core with no stalls. The specification only suggests cut points.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gemel import golden
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_formal.engine.logic.bits import Bits, Logic, constant
from gemel_formal.engine.logic.circuit import LANE
from gemel_formal.engine.logic.equivalence import Claim, prove_all
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware import core_proofs
from gemel_formal.hardware.twins import twins_of
from gemel_formal.planted import Bug, with_bug
from gemel_formal.proof import Proof
from gemel_formal.software.kernels import kernel_proofs, run
from gemel_formal.software.kernels.code import Code, llvm_ir, machine_code
from gemel_formal.software.kernels.table import HOST, SCHEDULE_BITS, Kernel, kernels
from gemel_formal.spec.primitives import Primitives

MAX_CYCLES = 1000
READER = machine_code if kernel_proofs.READS_MACHINE_CODE else llvm_ir


def _row(name: str) -> Kernel:
    return next(kernel for kernel in kernels(HOST) if kernel.name == name)


def default_kernel(design: Design) -> Kernel:
    """The one that this machine gives a single message or block."""
    primitive = twins_of(design).kernel_primitive(design)
    return _row(golden.chosen_kernel(primitive).name)


def _drive(netlist: ByRole, logic: Logic, request: Ports, held: Ports, done: str) -> Bits:
    """Clear the core, make one request, and return the result once `done` is high."""
    quiet = {name: constant(0, width) for name, width in netlist.widths.items()} | dict(held)
    _, flops = netlist.cycle(logic, quiet | {"clear": (1,)}, logic.inputs(len(netlist.flops)))
    _, flops = netlist.cycle(logic, quiet | {**request, "valid": (1,)}, flops)
    for _ in range(MAX_CYCLES):
        outputs, flops = netlist.cycle(logic, quiet, flops)
        if outputs[done] == (1,):
            return outputs["result"]
    raise NotProved(f"no result in {MAX_CYCLES} cycles")


def _hash_claim(netlist: ByRole, kernel: Kernel, code: Code) -> Claim:
    design = netlist.design
    case = run.Case(rounds=design.parameters.get("ROUNDS", 0))
    claim = run.specify(kernel, case, Logic())
    state, block = claim.inputs.values()
    request = twins_of(design).request(state, block)
    (claim.expected,) = run.run(kernel, case, code.machine(claim.logic, False), state, block)
    claim.results = [_drive(netlist, claim.logic, request, {}, "idle")]
    return claim


def _cipher_claim(
    netlist: ByRole, kernel: Kernel, code: Code, reference: Code, decrypt: bool
) -> Claim:
    """From the key onwards: the library's key schedule runs too."""
    logic = Logic()
    key, block, spec = logic.inputs(128), logic.inputs(64, LANE), Primitives(logic)
    spec.hight(spec.hight_schedule(key), block, decrypt)
    machine = reference.machine(logic, False)
    address = machine.reserve(SCHEDULE_BITS // 8)
    machine.call("gemel_ref_hight_schedule", address, machine.allocate(key, writable=False))
    schedule = machine.read(address, SCHEDULE_BITS)
    (software,) = run.run(
        kernel, run.Case(decrypt=decrypt), code.machine(logic, False), schedule, block
    )
    request = twins_of(netlist.design).request(key, block)
    held = {"key": key, "decrypt": (int(decrypt),), "result_ready": (1,)}
    hardware = _drive(netlist, logic, request, held, "result_valid")
    return Claim(logic, {"key": key, "block": block}, software, 8, [hardware], spec.cuts)


def _prove(design: Design, kernel: Kernel, bug: Bug | None, folder: Path) -> str:
    netlist = ByRole(with_bug(design, bug) if bug else design, folder)
    code = READER(kernel, None, folder)
    if kernel.primitive == "HIGHT":
        reference = READER(_row("hight_ref"), None, folder)
        claims = [_cipher_claim(netlist, kernel, code, reference, way) for way in (False, True)]
    else:
        claims = [_hash_claim(netlist, kernel, code)]
    return f"{code.description}: {prove_all(claims, folder)}"


def proofs() -> Iterator[Proof]:
    for design, tier in core_proofs.designs(Kind.PRIMITIVE):
        kernel = default_kernel(design)
        proof = partial(Proof, "twins", inputs=[design, *kernel_proofs.inputs_of(READER)])
        property_ = f"netlist equals the kernel {kernel.name}"
        prove = partial(_prove, design, kernel)
        yield proof(property_, design.name, partial(prove, None), tier=tier, run_with=prove)
