"""What a vendor's project needs beside an export: timing constraints, and Vivado's IP package."""

import re
from collections.abc import Iterator
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.export import Export
from gemel_base.errors import UsageError

HEADER = "# Gemel's export writes this file anew each time"


def _header(export: Export, *options: str) -> str:
    return f"{HEADER}:\n#   {export.command(*options)}\n# SPDX-License-Identifier: Apache-2.0\n\n"


def constraints(export: Export, mhz: int) -> str:
    """In the part of SDC that Vivado and Quartus both read."""
    design, clock = export.design, export.design.port("clock")
    lines = [
        f"# These are for {export.top} on its own. Inside your design it takes your clock.",
        "# It has no other clock, no multicycle path and no asynchronous reset.",
        f"create_clock -name {clock} -period {1000 / mhz:.3f} [get_ports {clock}]",
    ]
    if "receive" in design.roles:
        outputs = (name for name, port in design.module.ports.items() if port.direction == "output")
        lines += [
            "# The serial line passes through a synchronizer, and the outputs are asynchronous.",
            f"set_false_path -from [get_ports {design.port('receive')}]",
            f"set_false_path -to [get_ports {{{' '.join(outputs)}}}]",
        ]
    return _header(export, "--mhz", str(mhz)) + "\n".join([*lines, ""])


def _buses(design: Design) -> Iterator[tuple[str, str, str, dict[str, str]]]:
    """Each AXI interface's name, kind and side, and the port for each of its signals."""
    signals: dict[str, dict[str, str]] = {}
    for port in design.module.ports:
        bus, _, signal = port.rpartition("_")
        if bus.startswith(("s_axi", "m_axi")):
            signals.setdefault(bus, {})[signal.upper()] = port
    for bus, ports in signals.items():
        kind = "axis" if "TVALID" in ports else "aximm"
        yield bus, kind, "slave" if bus.startswith("s_") else "master", ports


def _interfaces(design: Design) -> Iterator[str]:
    def interface(name: str, kind: str, side: str, ports: dict[str, str], **values: str) -> str:
        maps, settings = (" ".join(f"{k} {v}" for k, v in d.items()) for d in (ports, values))
        return f"name_interface $core {name} {kind} {side} {{{maps}}} {{{settings}}}"

    clock, reset, buses = design.port("clock"), design.port("reset"), list(_buses(design))
    names = ":".join(name for name, *_ in buses)
    yield interface(
        clock,
        "signal:clock",
        "slave",
        {"CLK": clock},
        ASSOCIATED_BUSIF=names,
        ASSOCIATED_RESET=reset,
    )
    yield interface(reset, "signal:reset", "slave", {"RST": reset}, POLARITY="ACTIVE_LOW")
    if "interrupt" in design.roles:
        port = design.port("interrupt")
        yield interface(
            port, "signal:interrupt", "master", {"INTERRUPT": port}, SENSITIVITY="LEVEL_HIGH"
        )
    for name, kind, side, ports in buses:
        yield interface(name, f"interface:{kind}", side, ports)
        if (kind, side) == ("aximm", "slave"):
            size = 1 << design.module.ports[ports["AWADDR"]].width
            yield f"map_registers $core {name} {size}"


def vivado_ip(export: Export, mhz: int, source: Path, timing: Path) -> str:
    """A script that lies beside the two files."""
    if not any(_buses(export.design)):
        raise UsageError(f"{export.design.name} has no AXI interface, so it makes no Vivado IP")
    template = Path(__file__).with_name("vivado_ip.tcl").read_text()
    values = {
        "TOP": export.top,
        "SOURCE": _tcl_word(source.name),
        "TIMING": _tcl_word(timing.name),
        "INTERFACES": "\n".join(_interfaces(export.design)),
    }
    body = re.sub(r"@(\w+)@", lambda place: values[place[1]], template)
    return _header(export, "--mhz", str(mhz), "--vivado-ip") + body


def _tcl_word(text: str) -> str:
    return re.sub(r"[^\w.-]", lambda odd: f"\\u{ord(odd[0]):04x}", text, flags=re.ASCII)
