"""A design as a single Verilog-2005 module, for older tools."""

import re
import tempfile
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.yosys import WRITE_VERILOG, yosys


def _settings(design: Design) -> str:
    overrides = design.module.overrides.items()
    return ", ".join(f"{name}={value}" for name, value in overrides) or "defaults"


def identity(design: Design, top: str) -> str:
    """What tells two exports of one configuration apart."""
    return f"{top} with {_settings(design)}"


def identity_of(text: str) -> str:
    """The same, from a file. It is empty unless that is an export."""
    found = re.match(r"// Gemel's \w+ \((.*)\), from (?s:.*?)^module (\w+)", text, re.MULTILINE)
    return f"{found[2]} with {found[1]}" if found else ""


def export(design: Design, top: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yosys(
            f"{design.module.flattened(folder)}; rename -top {top}; {WRITE_VERILOG} out.v", folder
        )
        verilog = (folder / "out.v").read_text()
    return (
        f"// Gemel's {design.top} ({_settings(design)}), from `make export CONFIG={design.name}`.\n"
        f"// SPDX-License-Identifier: Apache-2.0\n{verilog}"
    )
