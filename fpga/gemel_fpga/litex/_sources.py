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

_ROW = "accel-wide"


def design_of(parameters: Mapping[str, int], memory_width: int | None) -> Design:
    """The streams are as wide as the DMA's bus allows, unless the parameters say otherwise."""
    if "STREAMS" in parameters:
        raise ValueError("STREAMS follows from the argument dma; set that")
    widest = min(memory_width or 32, 64)
    if parameters.get("STREAM_WIDTH", widest) not in (32, widest):
        raise ValueError("STREAM_WIDTH must be 32, or 64 with DMA on a bus at least that wide")
    streams = {"STREAMS": int(memory_width is not None), "STREAM_WIDTH": widest}
    try:
        return config(_ROW).design({**streams, **parameters})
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
