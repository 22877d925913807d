"""Writes a counterexample as a test bench, which fails until the design is put right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gemel_base.designs.protocols.cycles import Reading
from gemel_formal.described.session import Sample, Session, concrete
from gemel_formal.engine.logic.bits import Bits

_HEADER = """\
// The inputs with which {top} goes wrong, one clock cycle at a time. It writes replay.vcd.
//   iverilog -g2012 -o replay replay.sv YOUR_SOURCES && vvp replay
`timescale 1ns / 1ps
module replay;"""


def _checks(
    session: Session, readings: Sequence[Reading], expected: Bits, values: list[int]
) -> Iterator[tuple[int, str]]:
    """For each part of a result, the frame in which it is due and the lines that check it."""
    design, bits = session.design, iter(expected)
    for reading in readings:
        assert isinstance(reading.sample, Sample)
        frames = [
            i for i in reading.sample.frames if concrete(values, (session.frames[i].happens,))
        ]
        pins = [(w, w.low + i) for w in design.roles[reading.role] for i in range(w.width)]
        masks, wanted = defaultdict[str, int](int), defaultdict[str, int](int)
        for place in reading.places:
            wire, pin = pins[place]
            masks[wire.port] |= 1 << pin
            wanted[wire.port] |= (concrete(values, (next(bits),)) ^ wire.inverted) << pin
        for port, mask in masks.items():
            width = design.module.ports[port].width
            seen, right = f"{port} & {width}'h{mask:x}", f"{width}'h{wanted[port]:x}"
            report = f'$fatal(1, "{port} is %h, not %h", {seen}, {right})'
            yield frames[-1], f"    if (({seen}) !== {right})\n      {report};"


def _not_again(session: Session, role: str, values: list[int]) -> tuple[int, str]:
    differences, outputs = [], session.frames[-1].outputs
    for wire in session.design.roles[role]:
        mask, width = (1 << wire.width) - 1 << wire.low, len(outputs[wire.port])
        wrong = concrete(values, outputs[wire.port]) & mask
        differences.append(f"({wire.port} & {width}'h{mask:x}) != {width}'h{wrong:x}")
    report = f'$fatal(1, "{session.design.port(role)} breaks the handshake")'
    return len(
        session.frames
    ) - 1, f"    if (({' || '.join(differences)}) !== 1'b1)\n      {report};"


def waveform(session: Session, values: list[int]) -> str:
    """The ports as a VCD file, with a clock period of 10 ns."""
    design = session.design
    codes = {name: f"p{number}" for number, name in enumerate(design.module.ports)}
    lines = ["$timescale 1ns $end", f"$scope module {design.top} $end"]
    lines += [f"$var wire {p.width} {codes[n]} {n} $end" for n, p in design.module.ports.items()]
    lines += ["$upscope $end", "$enddefinitions $end"]
    clocks = design.roles.get("clock", ())
    for cycle, frame in enumerate(f for f in session.frames if concrete(values, (f.happens,))):
        now = {
            name: concrete(values, bits) for name, bits in {**frame.inputs, **frame.outputs}.items()
        }
        now |= {wire.port: 1 ^ wire.inverted for wire in clocks}
        lines += [f"#{10 * cycle}", *(f"b{value:b} {codes[name]}" for name, value in now.items())]
        lines += [f"#{10 * cycle + 5}", *(f"b{w.inverted:b} {codes[w.port]}" for w in clocks)]
    return "\n".join([*lines, ""])


def bench(
    session: Session,
    results: Sequence[tuple[Sequence[Reading], Bits]],
    values: list[int],
    culprit: str = "",
) -> str:
    """`results` pairs what was read with what it should have been.

    The culprit is a role that must not have the value that it had in the last cycle.
    """
    design, module = session.design, session.design.module
    checks = [
        check for readings, bits in results for check in _checks(session, readings, bits, values)
    ]
    checks += [_not_again(session, culprit, values)] if culprit else []
    lines = [_HEADER.format(top=module.top)]
    for name, port in module.ports.items():
        lines.append(
            f"  {'reg' if port.direction == 'input' else 'wire'} [{port.width - 1}:0] {name};"
        )
    parameters = ", ".join(f".{name}({value})" for name, value in module.overrides.items())
    instance = f"{module.top} #({parameters})" if parameters else module.top
    lines += [
        f"  {instance} replayed (.*);",
        "  initial begin",
        '    $dumpfile("replay.vcd");',
        "    $dumpvars;",
    ]

    def clock(level: int) -> str:
        return "".join(f" {w.port} = {level ^ w.inverted};" for w in design.roles.get("clock", ()))

    last, cycle = max(frame for frame, _ in checks), 0
    before: dict[str, str] = {}
    for number, frame in enumerate(session.frames[: last + 1]):
        if concrete(values, (frame.happens,)):
            now = {name: f"{len(v)}'h{concrete(values, v):x}" for name, v in frame.inputs.items()}
            lines.append(f"    // cycle {cycle}\n    #5;{clock(0)}")
            lines += [
                f"    {name} = {text};" for name, text in now.items() if text != before.get(name)
            ]
            lines += [
                "    #4;",
                *(text for due, text in checks if due == number),
                f"    #1;{clock(1)}",
            ]
            cycle, before = cycle + 1, now
    return "\n".join([*lines, '    $display("PASS");', "    $finish;", "  end", "endmodule", ""])
