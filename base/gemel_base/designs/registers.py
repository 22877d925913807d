"""The register maps of the accelerator and of the subsystem."""

from typing import Any

from gemel_base.toml import check_table, read_toml
from gemel_base.workspace import ROOT

ACCELERATOR, SUBSYSTEM = "rtl/bus/registers.toml", "rtl/subsystem/registers.toml"

Registers = dict[str, dict[str, Any]]

_KEYS = {
    "offset": int,
    "words": int,
    "access": str,
    "value": int,
    "about": str,
    "fields": dict[str, list[int | str]],
    "values": dict[str, dict[str, int]],
}


def read_registers(*sources: str) -> Registers:
    """A later file adds registers, and adds fields to those that it names again."""
    registers: Registers = {}
    for source in sources:
        for name, table in read_toml(ROOT / source).items():
            new = check_table(table, f"{source}: [{name}]", _KEYS, ("offset", "access", "about"))
            known = registers.setdefault(name, new)
            for part in {"fields", "values"} & new.keys():
                known[part] = known.get(part, {}) | new[part]
    return registers
