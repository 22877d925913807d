"""`make export`, `gemel-dv export` and `gemel-dv files`."""

import re

from gemel_dv.base.errors import UsageError
from gemel_dv.base.workspace import ROOT, write_whole
from gemel_dv.command.settings import Settings
from gemel_dv.command.toolchain import provide
from gemel_dv.designs.configs import config
from gemel_fpga.export import export as verilog_of


def export(settings: Settings) -> int:
    design = config(settings.text("CONFIG")).design(settings.parameters())
    top = settings.text("TOP") or design.top
    if not re.fullmatch(r"[A-Za-z_]\w*", top, re.ASCII):
        raise UsageError(f"TOP must be a Verilog identifier, not {top!r}")
    settings.refuse_the_rest()
    provide(settings, "yosys")
    path = settings.workspace.build / "export" / f"{design.name}.v"
    write_whole(path, verilog_of(design, top).encode())
    print(f"Wrote module {top} to {path}")
    return 0


def files(settings: Settings) -> int:
    order = config(settings.text("CONFIG")).design().module.sources.order
    print(*(ROOT / name for name in order), sep="\n")
    return 0
