"""The accelerator's RTL, in the form that a LiteX toolchain can read."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from litex.build.sim.verilator import SimVerilatorToolchain
from litex.build.xilinx.vivado import XilinxVivadoToolchain

from gemel_base.designs.configs import config
from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT


def design_of(parameters: Mapping[str, int], memory: Any) -> Design:
    """`memory` is the handler of the DMA's bus, or None. KMAC is a second Keccak, so it is off."""
    if memory:
        row, defaults = "subsystem", {"KMAC": 0}
        fixed = {
            "AXI_DATA_WIDTH": min(memory.data_width, 128),
            "AXI_ADDR_WIDTH": memory.address_width,
        }
    else:
        row, defaults, fixed = "accel-wide", {"STREAM_WIDTH": 32}, {"STREAMS": 0}
    for name in parameters.keys() & {"STREAMS", *fixed}:
        raise ValueError(f"{name} follows from the argument dma and the bus; leave it out")
    if parameters.get("STREAM_WIDTH", 32) not in (32, min(memory.data_width if memory else 32, 64)):
        raise ValueError("STREAM_WIDTH must be 32, or 64 with DMA on a bus at least that wide")
    try:
        return config(row).design({**defaults, **parameters, **fixed})
    except UsageError as error:
        raise ValueError(str(error)) from None


def reads_systemverilog(platform: Any) -> bool:
    return isinstance(platform.toolchain, SimVerilatorToolchain | XilinxVivadoToolchain)


def _export(design: Design, folder: Path) -> Path:
    """By the kit's command, which finds or fetches its Yosys apart from the one that LiteX uses."""
    places = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)])
    command = [shutil.which("gemel-dv", path=places) or "gemel-dv", "export", design.name]
    command += [f"-G{name}={value}" for name, value in design.module.overrides.items()]
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(command, cwd=folder, check=True)
    return folder / f"build/export/{design.name}.v"


def add_sources(platform: Any, design: Design) -> None:
    if reads_systemverilog(platform):
        files = [ROOT / name for name in design.module.sources.order]
    else:
        files = [_export(design, Path(platform.output_dir or "build", "gemel").absolute())]
    for path in files:
        platform.add_source(str(path))
