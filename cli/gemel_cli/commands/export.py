"""Hands a core to the user's own flow, as one file or as a list of files."""

import re
from pathlib import Path

from gemel_base.designs.configs import config
from gemel_base.designs.export import export as verilog_of
from gemel_base.designs.export import identity, identity_of
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT, write_whole
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide


def export(settings: Settings) -> int:
    design = config(settings.text("CONFIG")).design(settings.parameters())
    top = settings.text("TOP") or design.top
    if not re.fullmatch(r"[A-Za-z_]\w*", top, re.ASCII):
        raise UsageError(f"TOP must be a Verilog identifier, not {top!r}")
    chosen = settings.path("OUTPUT")
    settings.refuse_the_rest()
    path = chosen or Path("build/export", f"{design.name}.v").absolute()
    old = path.read_text(errors="replace") if path.exists() else ""
    if old and not identity_of(old):
        raise UsageError(f"{path} is not an export, so it is not overwritten")
    if old and not chosen and identity_of(old) != identity(design, top):
        raise UsageError(
            f"{path} holds {identity_of(old)}; delete it, or name another file with "
            f"{settings.spelling('OUTPUT')}"
        )
    provide(settings, "yosys")
    write_whole(path, verilog_of(design, top).encode())
    print(f"Wrote module {top} to {path}")
    return 0


def files(settings: Settings) -> int:
    order = config(settings.text("CONFIG")).design().module.sources.order
    print(*(ROOT / name for name in order), sep="\n")
    return 0
