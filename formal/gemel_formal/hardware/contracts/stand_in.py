"""Swaps a stream core's primitive for its contract."""

from collections.abc import Callable
from dataclasses import replace

from gemel_base.designs.design import Design
from gemel_formal.checkers import with_files
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts import contract_of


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
    sources = with_files(sources, kept, stand_in(core.primitive))
    return replace(core, module=replace(core.module, sources=sources))
