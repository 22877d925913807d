"""A design as a single Verilog-2005 module, for older tools."""

import tempfile
from pathlib import Path

from gemel_dv.base.yosys import WRITE_VERILOG, yosys
from gemel_dv.designs.design import Design


def export(design: Design, top: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yosys(
            f"{design.module.flattened(folder)}; rename -top {top}; {WRITE_VERILOG} out.v", folder
        )
        verilog = (folder / "out.v").read_text()
    overrides = design.module.overrides.items()
    settings = ", ".join(f"{name}={value}" for name, value in overrides) or "defaults"
    return (
        f"// Gemel's {design.top} ({settings}), from `make export CONFIG={design.name}`.\n"
        f"// SPDX-License-Identifier: Apache-2.0\n{verilog}"
    )
