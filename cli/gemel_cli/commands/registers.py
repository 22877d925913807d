"""`make registers`: rtl/bus/registers.toml as RTL, C, Python and the manual's table.

The results are committed, so that rtl/ and sw/ can be used without this tool.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gemel_base.designs.registers import SOURCE, Registers, read_registers
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT
from gemel_cli.settings import Settings

NOTICE = f"The registers of gemel_accel. Generated from {SOURCE} by `make registers`."
MANUAL = ROOT / "docs/accelerator.md"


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


def package(registers: Registers) -> str:
    lines = [f"// {NOTICE}", "package gemel_accel_pkg;", "  /* verilator lint_off UNUSEDPARAM */"]
    for name, register in registers.items():
        lines.append("")
        for stem, kind, value in _constants(name, register):
            # SHA3_224 keeps its underscore, as in gemel_sha3_pkg.
            camel = re.sub(r"_(?=\D)", "", f"{stem}_{kind}".strip("_").title())
            literal = f"'h{value:x}" if _is_hex(kind) else value
            lines.append(f"  localparam int {camel} = {literal};")
    return "\n".join([*lines, "", "  /* verilator lint_on UNUSEDPARAM */", "endpackage", ""])


def header(registers: Registers) -> str:
    lines = [f"/* {NOTICE} */", "#ifndef GEMEL_ACCEL_REGS_H", "#define GEMEL_ACCEL_REGS_H"]
    for name, register in registers.items():
        lines.append("")
        for stem, kind, value in _constants(name, register):
            literal = f"{value:#x}" if _is_hex(kind) else value
            lines.append(f"#define GEMEL_ACCEL_{f'{stem}_{kind}'.strip('_')} {literal}u")
    return "\n".join([*lines, "", "#endif", ""])


def python(registers: Registers) -> str:
    """Only the two registers that the serial link passes on."""
    lines = [f'"""Fields of gemel_accel\'s registers. Generated from {SOURCE}."""']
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


def generated() -> dict[Path, str]:
    registers = read_registers()
    before, _, after = MANUAL.read_text().split("<!-- registers -->")
    return {
        ROOT / "rtl/bus/gemel_accel_pkg.sv": package(registers),
        ROOT / "sw/driver/gemel_accel_regs.h": header(registers),
        ROOT / "sw/python/gemel/_device/registers.py": python(registers),
        MANUAL: "<!-- registers -->".join([before, f"\n\n{table(registers)}\n\n", after]),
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
        raise UsageError(f"{path} does not match {SOURCE}; run `make registers`")
    return 0
