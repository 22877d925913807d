"""The accelerator's register map, rtl/bus/registers.toml."""

from typing import Any

from gemel_base.toml import check_table, read_toml
from gemel_base.workspace import ROOT

SOURCE = "rtl/bus/registers.toml"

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


def read_registers() -> Registers:
    return {
        name: check_table(table, f"{SOURCE}: [{name}]", _KEYS, ("offset", "access", "about"))
        for name, table in read_toml(ROOT / SOURCE).items()
    }
