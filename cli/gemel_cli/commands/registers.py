"""`make registers`: the two register maps as RTL, C, Python and the manual's tables.

The results are committed, so that rtl/ and sw/ can be used without this tool.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gemel_base.designs.registers import ACCELERATOR, SUBSYSTEM, Registers, read_registers
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT
from gemel_cli.settings import Settings

_MARK = "<!-- registers -->"


def _constants(name: str, register: dict[str, Any]) -> Iterator[tuple[str, str, int]]:
    """Each constant's name, kind and value."""
    yield name, "OFFSET", register["offset"]
    if "words" in register:
        yield name, "WORDS", register["words"]
    if "value" in register:
        yield name, "VALUE", register["value"]
    for field, (low, width, _) in register.get("fields", {}).items():
        yield f"{name}_{field}", "SHIFT", low
        yield f"{name}_{field}", "MASK", (1 << width) - 1 << low
        if width > 1:
            yield f"{name}_{field}", "WIDTH", width
    for field, values in register.get("values", {}).items():
        for meaning, value in values.items():
            yield f"{field}_{meaning}", "", value


def _is_hex(kind: str) -> bool:
    return kind in ("OFFSET", "VALUE", "MASK")


def package(top: str, source: str) -> str:
    lines = [f"// The registers of {top}. Generated from {source} by `make registers`."]
    lines += [f"package {top}_pkg;", "  /* verilator lint_off UNUSEDPARAM */"]
    for name, register in read_registers(source).items():
        lines.append("")
        for stem, kind, value in _constants(name, register):
            # SHA3_224 keeps its underscore, as in gemel_sha3_pkg.
            camel = re.sub(r"_(?=\D)", "", f"{stem}_{kind}".strip("_").title())
            literal = f"'h{value:x}" if _is_hex(kind) else value
            lines.append(f"  localparam int {camel} = {literal};")
    return "\n".join([*lines, "", "  /* verilator lint_on UNUSEDPARAM */", "endpackage", ""])


def header() -> str:
    lines = [f"/* Generated from {ACCELERATOR} and {SUBSYSTEM} by `make registers`. */"]
    lines += ["#ifndef GEMEL_ACCEL_REGS_H", "#define GEMEL_ACCEL_REGS_H"]
    for name, register in read_registers(ACCELERATOR, SUBSYSTEM).items():
        lines.append("")
        for stem, kind, value in _constants(name, register):
            literal = f"{value:#x}" if _is_hex(kind) else value
            lines.append(f"#define GEMEL_ACCEL_{f'{stem}_{kind}'.strip('_')} {literal}u")
    return "\n".join([*lines, "", "#endif", ""])


def python(registers: Registers) -> str:
    """Only the two registers that the serial link passes on."""
    lines = [f'"""Fields of gemel_accel\'s registers. Generated from {ACCELERATOR}."""']
    for name in ("CAPABILITIES", "CONFIG"):
        lines.append("")
        for stem, kind, value in _constants(name, registers[name]):
            if kind in ("SHIFT", ""):
                lines.append(f"{f'{stem}_{kind}'.strip('_')} = {value}")
    return "\n".join([*lines, ""])


def table(registers: Registers) -> str:
    lines = ["| offset | register | bits | access | meaning |", "|---|---|---|---|---|"]
    for name, register in registers.items():
        words = f"[{register['words']}]" if "words" in register else ""
        value = f"`{register['value']:#x}`. " if "value" in register else ""
        cells = f"**{name}{words}** | | {register['access']} | {value}{register['about']}"
        lines.append(f"| `{register['offset']:#04x}` | {cells} |")
        for field, (low, width, meaning) in register.get("fields", {}).items():
            bits = f"{low + width - 1}:{low}" if width > 1 else low
            if values := register.get("values", {}).get(field):
                meaning += ": " + ", ".join(f"{number} {label}" for label, number in values.items())
            lines.append(f"| | {field} | {bits} | | {meaning} |")
    return "\n".join(lines)


def page(name: str, source: str) -> str:
    before, _, after = (ROOT / name).read_text().split(_MARK)
    return _MARK.join([before, f"\n\n{table(read_registers(source))}\n\n", after])


def generated() -> dict[Path, str]:
    return {
        ROOT / "rtl/bus/gemel_accel_pkg.sv": package("gemel_accel", ACCELERATOR),
        ROOT / "rtl/subsystem/gemel_subsystem_pkg.sv": package("gemel_subsystem", SUBSYSTEM),
        ROOT / "sw/driver/gemel_accel_regs.h": header(),
        ROOT / "sw/python/gemel/_device/registers.py": python(read_registers(ACCELERATOR)),
        ROOT / "docs/accelerator.md": page("docs/accelerator.md", ACCELERATOR),
        ROOT / "docs/subsystem.md": page("docs/subsystem.md", SUBSYSTEM),
    }


def _out_of_date() -> dict[Path, str]:
    files = generated().items()
    return {path: text for path, text in files if not path.exists() or path.read_text() != text}


def write(settings: Settings) -> int:
    for path, text in _out_of_date().items():
        path.write_text(text)
    return 0


def check(settings: Settings) -> int:
    for path in _out_of_date():
        raise UsageError(f"{path} does not match the register maps; run `make registers`")
    return 0
