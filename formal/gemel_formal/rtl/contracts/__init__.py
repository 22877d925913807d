"""What each primitive promises, and what it asks of its caller.

A contract is a model in SystemVerilog, with a port for each role of the primitive. The primitive's
proof shows that it does only what the model can do. A caller's proof uses the model in its place.
A model also has these ports:

any_ROLE            in   the value of an output where the contract leaves it open. A caller must
                         cope with any. For the primitive's proof it is the primitive's own output.
applies, argument   out  the algorithm is applied to the argument on this edge,
image               in   and gives this.
must_hold           out  the caller must give each input that has a port
held_ROLE           out  of this name its value.
working             out  the cycle counts towards the contract's deadline.
phase               out  the control state, by which the primitive's proof sorts what it has seen.
marked              in   only where several requests can be under way. A result is promised if its
                         request was marked. Callers mark them all. The primitive cannot see the
                         mark, so its proof needs to mark only one request in a run.
holds_a_mark        out  a marked request is under way.
misused             out  only for a serial primitive: the caller does what it must not.
taken_ROLE          out  the value that a serial primitive took in its last clear.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from gemel_dv.designs.design import Design
from gemel_dv.designs.elaboration import elaborate
from gemel_dv.designs.module import Module, Sources
from gemel_dv.designs.wiring import Wire
from gemel_formal.engine.bits import Bits, Logic
from gemel_formal.engine.netlist import Ports
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.primitives import Primitives

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Contract:
    model: Module
    algorithm: Callable[[Primitives, Bits], Bits]
    # The inputs that the primitive's proof tries at 0 and at 1. The others are symbols.
    controls: tuple[str, ...]

    @property
    def held_roles(self) -> list[str]:
        return [name.removeprefix("held_") for name in self.model.ports if name.startswith("held_")]


@dataclass(frozen=True)
class SerialContract(Contract):
    """Its model leaves the data open, so this says what the bytes mean.

    Both functions take the last block's image, of which a first block has none, and the settings.
    """

    block_bytes: int
    argument: Callable[[Logic, Bits, Bits, Ports], Bits]  # of the algorithm, for one more block
    result: Callable[[Logic, Bits, Ports], Bits]


def model(top: str, *parts: str, **parameters: int | str) -> Module:
    files = {f"{name}.sv": (HERE / f"{name}.sv").read_bytes() for name in (*parts, top)}
    return elaborate(top, Sources(files, tuple(files)), parameters)


def contract_of(primitive: Design) -> Contract:
    code = primitive.code_for_algorithm("gemel_formal.rtl.algorithms")
    contract: Contract = (code.serial_contract if primitive.is_serial else code.contract)(primitive)
    for role, wires in primitive.roles.items():
        port, width = wires[0].port, contract.model.ports[role].width
        if tuple(wires) != (Wire(port, 0, width),) or primitive.module.ports[port].width != width:
            raise NotProved(f"{primitive.port(role)} does not fit {contract.model.top}'s {role}")
    return contract


def _stand_in(primitive: Design) -> dict[str, bytes]:
    """The files of a module that has the primitive's name and ports, and holds only its contract.

    Nothing drives `image`, `any_ROLE` or `early_ROLE`, so they are free in every cycle.
    """
    contract, own = contract_of(primitive), primitive.module
    inner = contract.model
    parameters = ", ".join(f"int {name} = {value}" for name, value in own.overrides.items())
    ports = ", ".join(f"{p.direction} logic [{p.width - 1}:0] {n}" for n, p in own.ports.items())
    settings = ", ".join(f".{name}({value})" for name, value in inner.overrides.items())
    lines = [
        '`include "checks.svh"',
        f"module {own.top} #({parameters}) ({ports});",
        *(f"  logic [{port.width - 1}:0] {name};" for name, port in inner.ports.items()),
        f"  {inner.top} #({settings}) u_contract (.*);",
        "  logic started = 1'b0;  // nothing is promised before the first clear",
        "  always_ff @(posedge clock) started <= started || clear;",
    ]
    for role in primitive.roles:
        port = primitive.port(role)
        if own.ports[port].direction == "input":
            lines.append(f"  assign {role} = {port};")
        else:
            lines.append(f"  logic [$bits({role})-1:0] early_{role};")
            lines.append(f"  assign {port} = started ? {role} : early_{role};")
    if "marked" in inner.ports:
        lines.append("  assign marked = 1'b1;")
    for role in filter(primitive.roles.__contains__, contract.held_roles):
        lines.append(f"  `LEMMA({role}_is_held, !must_hold || {role} == held_{role})")
    return {**inner.sources.files, "stand_in.sv": "\n".join([*lines, "endmodule\n"]).encode()}


def with_stand_in(
    core: Design, stand_in: Callable[[Design], dict[str, bytes]] = _stand_in
) -> Design:
    """A stream core whose primitive is swapped for the contract."""
    if not core.primitive:
        raise NotProved(f"the description of {core.top} names no primitive")
    sources, swapped = core.module.sources, core.primitive.module.sources.order
    kept = [name for name in sources.order if name not in swapped or "_pkg." in name]
    files = {"checks.svh": (HERE.parent / "stream/checks.svh").read_bytes()}
    files |= {Path(name).name: sources.files[name] for name in kept} | stand_in(core.primitive)
    order = tuple(name for name in files if name.endswith(".sv"))
    return replace(
        core, module=replace(core.module, sources=replace(sources, files=files, order=order))
    )
