"""Writes a counterexample as a test bench, which fails until the design is put right."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import CONVERTED, Module
from gemel_base.designs.protocols.cycles import Reading
from gemel_base.designs.sources import as_options
from gemel_base.designs.wiring import Wire, collect
from gemel_base.workspace import ROOT
from gemel_formal.described.session import Sample, Session
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.logic.values import concrete

_HEADER = """\
// The inputs with which {top} goes wrong, one clock cycle at a time. It writes replay.vcd.
//   $ {command}
"""
_ICARUS = "iverilog -g2012 -s replay -o replay"
_VERILATOR = "verilator --binary --trace --timescale 1ns/1ps -Wno-fatal -Wno-ENUMVALUE --top replay"
_ICARUS_SECONDS = 30

Results = Sequence[tuple[Sequence[Reading], Bits]]  # what was read, and what it should have been


def _spelt(module: Module, port: str) -> str:
    escaped = f"\\{port} "
    return (
        escaped if any(escaped.encode() in text for text in module.sources.files.values()) else port
    )


def _value(design: Design, role: str) -> str:
    def part(wire: Wire) -> str:
        name = _spelt(design.module, wire.port)
        return f"{'~' * wire.inverted}{name}[{wire.low + wire.width - 1}:{wire.low}]"

    shares = (design.roles[each] for each in (role, *design.shares.get(role, ())))
    return " ^ ".join(f"{{{', '.join(map(part, reversed(wires)))}}}" for wires in shares)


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
        width, mask = design.width(reading.role), sum(1 << place for place in reading.places)
        wanted = sum(concrete(values, (next(bits),)) << place for place in reading.places)
        seen = f"({_value(design, reading.role)}) & {width}'h{mask:x}"
        right = f"{width}'h{wanted:x}"
        report = f'$fatal(1, "{design.port(reading.role)} is %h, not %h", {seen}, {right})'
        yield frames[-1], f"    if (({seen}) !== {right})\n      {report};"


def _not_again(session: Session, role: str, values: list[int]) -> tuple[int, str]:
    design, last = session.design, len(session.frames) - 1
    wrong = concrete(values, collect(design.roles[role], session.frames[last].outputs))
    differs = f"{_value(design, role)} != {design.width(role)}'h{wrong:x}"
    report = f'$fatal(1, "{design.port(role)} breaks the handshake")'
    return last, f"    if (({differs}) !== 1'b1)\n      {report};"


def _instance(module: Module) -> Iterator[str]:
    """Each port is one flat signal, and an unpacked one has an array beside that."""
    connections = []
    for number, (name, port) in enumerate(module.ports.items()):
        flat = signal = _spelt(module, name)
        yield f"  {'reg' if port.direction == 'input' else 'wire'} [{port.width - 1}:0] {flat};"
        if port.dimensions:
            elements, signal = list(product(*port.dimensions)), f"replay_array_{number}"
            width = port.width // len(elements)
            ranges = "".join(f"[{each[0]}:{each[-1]}]" for each in port.dimensions)
            yield f"  wire [{width - 1}:0] {signal} {ranges};"
            for place, index in enumerate(reversed(elements)):
                sides = [
                    signal + "".join(f"[{i}]" for i in index),
                    f"{flat}[{place * width}+:{width}]",
                ]
                yield f"  assign {' = '.join(sides if port.direction == 'input' else sides[::-1])};"
        connections.append(f".{flat}({signal})")
    parameters = ", ".join(f".{name}({value})" for name, value in module.overrides.items())
    instance = f"{module.top} #({parameters})" if parameters else module.top
    yield f"  {instance} replayed ({', '.join(connections)});"


def _command(design: Design, bench: Path) -> str:
    """With the user's own files, so that it sees their changes. Icarus is quicker, if it serves."""
    sources, own = design.module.sources, design.description
    words = [f"-I{folder.absolute()}" for folder in own.files.include]
    words += [f"-I{each}" for each in dict.fromkeys(p.parent for p in sources.origins.values())]
    words += [f"-D{each}" for each in as_options(sources.defines)] + [str(bench)]
    for name in sources.order:
        needs_copy = name.endswith(CONVERTED) or own.language == "verilog"
        words.append(
            str(bench.parent / name if needs_copy else sources.origins.get(name, ROOT / name))
        )
    if sources.has_vhdl or own.language == "verilog":
        sources.write(bench.parent)
    with suppress(subprocess.TimeoutExpired):
        trial = [*_ICARUS.split(), "-t", "null", *words]
        if (
            shutil.which("iverilog")
            and not subprocess.run(
                trial, cwd=bench.parent, capture_output=True, timeout=_ICARUS_SECONDS
            ).returncode
        ):
            return f"{_ICARUS} {shlex.join(words)} && vvp replay"
    return f"{_VERILATOR} {shlex.join(words)} && obj_dir/Vreplay"


def _waveform(session: Session, values: list[int]) -> str:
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


def _bench(session: Session, results: Results, values: list[int], culprit: str) -> str:
    design, module = session.design, session.design.module
    checks = [
        check for readings, bits in results for check in _checks(session, readings, bits, values)
    ]
    checks += [_not_again(session, culprit, values)] if culprit else []
    lines = ["`timescale 1ns / 1ps", "module replay;", *_instance(module)]
    lines += ["  initial begin", '    $dumpfile("replay.vcd");', "    $dumpvars;"]

    def clock(level: int) -> str:
        return "".join(
            f" {_spelt(module, w.port)} = {level ^ w.inverted};"
            for w in design.roles.get("clock", ())
        )

    last, cycle = max(frame for frame, _ in checks), 0
    before: dict[str, str] = {}
    for number, frame in enumerate(session.frames[: last + 1]):
        if concrete(values, (frame.happens,)):
            now = {name: f"{len(v)}'h{concrete(values, v):x}" for name, v in frame.inputs.items()}
            lines.append(f"    // cycle {cycle}\n    #5;{clock(0)}")
            lines += [
                f"    {_spelt(module, name)} = {text};"
                for name, text in now.items()
                if text != before.get(name)
            ]
            lines += [
                "    #4;",
                *(text for due, text in checks if due == number),
                f"    #1;{clock(1)}",
            ]
            cycle, before = cycle + 1, now
    return "\n".join([*lines, '    $display("PASS");', "    $finish;", "  end", "endmodule", ""])


def write(session: Session, results: Results, values: list[int], culprit: str = "") -> Path:
    """The bench, with its waveform beside it. A culprit must not have its last value again."""
    path, text = session.folder / "replay.sv", _bench(session, results, values, culprit)
    path.with_suffix(".vcd").write_text(_waveform(session, values))
    path.write_text(text)
    command = re.sub(r"[\r\n]", "?", _command(session.design, path))
    path.write_text(_HEADER.format(top=session.design.top, command=command) + text)
    return path
